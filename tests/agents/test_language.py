"""The agent language, in real SWI-Prolog, against an edited frame of the real game."""

from collections import Counter

import pytest
from driving import play, write_bot
from s2clientprotocol import error_pb2
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

SAMPLE = """
:- dynamic threat/2.

init :- subscribe(workers).

event :-
    received(_, danger(X, Y)), insert(threat(X, Y)).

act(build(supplyDepot)) :-
    \\+ condition(constructing),
    resources(_, _, Used, _), count(supplyDepot, N), Used >= 12 + 8 * N.
act(gather(Source)) :-
    condition(idle), harvesters(Source, Assigned, Wanted), Assigned < Wanted.
"""


@pytest.fixture
def game():
    return ScriptedGame()


@pytest.fixture
def run(game, tmp_path):
    """Plays programs named after their kinds, and gives the result with each agent's lines."""

    def run(percepts="", frames=3, options=(), errors=0, **programs):
        managers = [name for name in programs if name.startswith("boss")]
        agents = "\n".join(f'{kind} = "{kind}.pl"' for kind in programs)
        mas = f'race = "terran"\nmanagers = {managers}\n[agents]\n{agents}\n[percepts]\n{percepts}'
        with game.serving() as url:
            result = play(
                write_bot(tmp_path, mas, **programs), "--game", url, *options, frames=frames
            )
        assert result["agent_errors"] == errors, result["stderr"]
        lines = {}
        for agent, text in result["said"]:
            lines.setdefault(agent, []).append(text)
        return result | lines

    return run


def at_loops(game, **changes):
    """Keywords such as loop8 give what happens to the game on the way to that loop."""
    game.on_step = lambda: changes.get(f"loop{game.observation.game_loop}", lambda: None)()


def test_twelve_idle_workers_order_one_depot_and_spread_over_the_fields(game, run):
    for worker in game.units("SCV"):
        game.order(worker)
    game.player.minerals, game.on_step = 400, game.obey
    result = run('scv = ["resources", "count", "harvesters"]', frames=30, scv=SAMPLE)
    assert Counter(command.ability_id for command in game.commands()) == {319: 1, 295: 11}
    fields = Counter(
        command.target_unit_tag for command in game.commands() if command.ability_id == 295
    )
    assert set(fields) <= {field.tag for field in game.fields()}
    assert max(fields.values()) == 2
    assert (result["actions_sent"], result["actions_failed"]) == (12, 0)


def test_init_runs_once_and_event_runs_every_clause_and_solution(run):
    boss = """
        init :- print(born).
        init :- print(again).
        event :- member(X, [a, b]), print(X).
        event :- member(X, [c, d]), !, print(X).
        event :- fail.
        event :- write(e), write(f), nl.
    """
    assert run(frames=2, boss=boss)["boss"] == ["born", "again", *["a", "b", "c", "ef"] * 2]


def test_impossible_actions_are_skipped_and_the_trace_says_why(game, run):
    game.player.minerals = 175
    game.add("Barracks", 41.5, 132.5), game.add("SupplyDepotLowered", 26, 128)
    result = run(
        options=["--trace", "barracks", "--trace", "Supply Depot", "--trace", "2"],
        scv="act(build(factory)).\nact(build(starport)).\nact(build(commandCenter)).",
        barracks="act(train(marauder)).\nact(train(marine)).",
        supplyDepot="act(ability(lower)).",
    )
    assert result["scv2"] == [
        "scv.pl:1 skips build(factory): noGas",
        "scv.pl:2 skips build(starport): prerequisite(factory)",
        "scv.pl:3 skips build(commandCenter): noMinerals",
        "no rule gives a possible action",
        "scv.pl:1 skips build(factory): noMinerals",
        "scv.pl:2 skips build(starport): prerequisite(factory)",
        "scv.pl:3 skips build(commandCenter): noMinerals",
        "no rule gives a possible action",
    ]
    lines = [text for agent, text in result["said"] if not agent.startswith("scv")]
    assert lines[:4] == [
        "supplyDepot.pl:1 skips ability(lower): wrongMode",
        "no rule gives a possible action",
        "barracks.pl:1 skips train(marauder): noAddon",
        "barracks.pl:2 does train(marine)",
    ]
    assert "barracks.pl:2 skips train(marine): busy" in lines
    assert (result["actions_sent"], result["actions_failed"]) == (1, 0)


def test_a_choice_counts_at_once_for_the_agents_after_it(game, run):
    game.player.minerals = 250
    scv = """
        event :- resources(M, _, _, _), count(building, N), print(M/N).
        act(build(supplyDepot)).
    """
    result = run('scv = ["resources", "count"]', frames=1, scv=scv)
    assert [text for _, text in result["said"]] == ["250/1", "150/2", *["50/3"] * 10]


@pytest.mark.parametrize(("minerals", "bought"), [(399, []), (400, [318]), (450, [318, 524])])
def test_a_reservation_is_kept_for_whoever_buys_the_product(game, run, minerals, bought):
    game.player.minerals = minerals
    run(
        '"*" = ["count"]',
        frames=2,
        boss="event :- reserve(commandCenter).",
        boss2="event :- reserve(commandCenter).",
        commandCenter="act(train(scv)).",
        scv="act(build(commandCenter)) :- count(commandCenter, 1).",
    )
    assert sorted(command.ability_id for command in game.commands()) == bought


def test_a_list_is_done_in_order_and_only_if_all_of_it_is_possible(game, run):
    game.player.minerals = 100
    game.add("Marine")
    run(
        frames=2,
        commandCenter="""
            act([train(scv), queued(train(scv)), queued(train(scv))]).
            act([train(scv), queued(train(scv))]).
        """,
        marine="act([move(X + 1.5, 130), queued(attack(50, 120))]) :- X = 40.",
    )
    sent = [(c.ability_id, c.queue_command, c.target_world_space_pos.x) for c in game.commands()]
    assert sent == [(524, False, 0), (524, True, 0), (16, False, 41.5), (23, True, 50.5)]


def test_a_failed_action_is_perceived_once_and_skipped_for_a_second(game, run):
    game.result_of = lambda command: (
        error_pb2.Error if command.ability_id == 16 else error_pb2.Success
    )
    game.add("Marine")
    marine = """
        event :- actionFailed(Action, Reason), gameframe(Loop), print(Loop-Action-Reason).
        act(move(40, 130)).
        act(hold).
    """
    result = run('marine = ["gameframe"]', frames=12, marine=marine)
    assert [text for _, text in result["said"]] == [
        "4-move(40,130)-refusedByGame",
        "32-move(40,130)-refusedByGame",
    ]
    assert game.commands()[1].ability_id == 18


def test_beliefs_are_private_whether_declared_written_or_made_at_run_time(run):
    scv = """
        :- dynamic declared/1.
        initial(0).
        seen(Id) :- declared(Id).
        init :- self(Me, _), Me =< 2, insert(declared(Me)), assertz(undeclared(Me)),
            retract(initial(0)), asserta(initial(Me)), Late =.. [late, Me], insert([Late, Late]).
        event :- self(Me, _), Me =< 3, findall(X, (seen(X) ; undeclared(X) ; initial(X)), Xs),
            Late =.. [late, Y], catch(findall(Y, Late, Ys), _, Ys = unknown), print(Xs-Ys).
    """
    result = run(frames=2, scv=scv)
    assert [result[f"scv{n}"] for n in (1, 2, 3)] == [
        ["[1,1,1]-[1]"] * 2,
        ["[2,2,2]-[2]"] * 2,
        ["[0]-unknown"] * 2,
    ]


def test_changes_to_beliefs_are_not_undone_on_backtracking(run):
    boss = """
        init :- insert((p(1), p(2), q(1))), delete(p(1)), delete(r(_)), fail.
        event :- findall(X, p(X), Ps), print(Ps), delete([p(_), q(_)]).
    """
    assert run(frames=2, boss=boss)["boss"] == ["[2]", "[]"]


def test_a_goal_is_dropped_once_it_holds(game, run):
    at_loops(
        game,
        loop4=lambda: setattr(game.player, "minerals", 500),
        loop8=lambda: setattr(game.player, "minerals", 0),
    )
    boss = """
        rich :- resources(Minerals, _, _, _), Minerals >= 100.
        init :- adopt(rich), adopt(rich), adopt(scouted), adopt(fame), adopt(true), drop(fame).
        event :- findall(Goal, goal(Goal), Goals), print(Goals).
        event :- gameframe(8), insert(scouted), \\+ goal(_), print(done).
    """
    lines = run('boss = ["resources", "gameframe"]', boss=boss)["boss"]
    assert lines == ["[rich,scouted]", "[scouted]", "[scouted]", "done"]


def test_a_message_is_received_once_by_its_addressees_in_the_next_frame(run):
    listen = "event :- self(Me, _), Me =< 3, received(From, Message), print(From:Message).\n"
    result = run(
        boss=listen
        + """init :- send(2, id), send(scv, type), send(worker, "group"), send(crew, f('é', [1.5])),
            send(all, all), send(building, nobody), send(999, nobody).""",
        scv=listen + "init :- self(2, _), subscribe(crew), send(boss, hi).",
    )
    assert result["boss"] == ["1:all", "2:hi"]
    assert result["scv2"] == ["1:id", "1:type", "1:group", "1:f(é,[1.5])", "1:all"]
    assert result["scv3"] == ["1:type", "1:group", "1:all"]


def test_a_post_stands_from_the_next_frame_and_reaches_the_newborn(game, run):
    at_loops(game, loop8=lambda: game.add("Marine"))
    show = "event :- findall(K=V, posted(K, V), All), print(All).\n"
    boss = "init :- post(plan, a), post(plan, b), post(k(1), c).\n"
    boss += "event :- gameframe(8), unpost(plan).\n"
    result = run('boss = ["gameframe"]', frames=4, boss=boss + show, marine=show)
    assert result["boss"] == ["[]", "[plan=b,k(1)=c]", "[plan=b,k(1)=c]", "[k(1)=c]"]
    assert [text for agent, text in result["said"] if agent != "boss"] == result["boss"][2:]


def test_timers_run_on_game_time(run):
    boss = """
        init :- startTimer(egg, 1), startTimer(other, 0.1), cancelTimer(other).
        event :- timerExpired(Name), gameframe(Loop), print(Name-Loop), cancelTimer(Name).
        event :- every(1.5), gameframe(Loop),
            (timerRunning(egg) -> print(tick-Loop) ; print(tock-Loop)).
    """
    lines = run('boss = ["gameframe"]', frames=18, boss=boss)["boss"]
    assert lines == ["tick-0", "egg-24", "tock-36", "tock-68"]


def test_an_agent_carries_on_through_a_morph_unless_its_program_changes(game, run):
    base, zergling = game.one("CommandCenter"), game.add("Zergling")

    def become(**types):
        for unit, name in zip((base, zergling), types.values(), strict=True):
            unit.unit_type = game.type_id(name)

    at_loops(
        game,
        loop4=lambda: become(base="OrbitalCommand", other="BanelingCocoon"),
        loop12=lambda: become(base="PlanetaryFortress", other="Baneling"),
    )
    diary = """
        init :- self(_, Type), insert(born(Type)).
        event :- self(_, Type), born(Was), findall(M, received(_, M), Mail), print(Was-Type-Mail).
    """
    result = run(
        'boss = ["gameframe"]',
        frames=4,
        boss="event :- gameframe(Loop), send(army, Loop).",
        commandCenter=diary,
        planetaryFortress=diary,
        army=diary,
    )
    assert [text for _, text in result["said"]] == [
        "commandCenter-commandCenter-[]",
        "zergling-zergling-[]",
        "commandCenter-orbitalCommand-[]",
        "commandCenter-orbitalCommand-[]",
        "planetaryFortress-planetaryFortress-[]",
        "zergling-baneling-[0,4,8]",
    ]
    assert result["agents_started"] == 4


def test_an_unsubscribed_agent_cannot_read_a_percept_even_through_call(run):
    peek = "event :- self(Me, _), Me =< 2, Goal =.. [resources, M, _, _, _], call(Goal), print(M)."
    result = run('boss = ["resources"]', frames=2, errors=2, boss=peek, scv=peek)
    assert result["boss"] == ["50", "50"]
    (error,) = result["scv2"]
    assert "scv.pl:1: error: scv does not subscribe to the percept resources" in error


def test_an_exception_ends_one_cycle_and_is_reported_once_with_its_line(run):
    boss = """
        half(X, Y) :-
            print(before),
            Y is X / 0.
        event :- gameframe(Loop), Loop < 8, half(Loop, _).
        event :- print(after).
    """
    result = run(
        'boss = ["gameframe"]', errors=2, boss=boss, scv="init :- self(2, _), print(fine)."
    )
    assert [line for line in result["boss"] if "error" not in line] == ["before", "before", "after"]
    assert result["stderr"].count("boss.pl:3: error: Arithmetic: evaluation error") == 1
    assert result["scv2"] == ["fine"]


def test_a_programs_own_definitions_win_and_ordinary_prolog_works(run, tmp_path):
    (tmp_path / "shared.pl").write_text(
        ":- op(700, xfx, likes).\nunused :- enemyStart(_, _).\nann likes bob."
    )
    boss = """
        :- use_module(library(lists)).
        :- include(shared).
        :- table path/2.
        position(here, there).
        count(mine, 1).
        append(no, such, list).
        name(my, own).
        edge(a, b). edge(b, a).
        path(X, Y) :- edge(X, Y).
        path(X, Z) :- path(X, Y), edge(Y, Z).
        greeting --> [hello], who.
        who --> [you].
        show(Goal) :- call(Goal), print(Goal).
        init :- maplist(show, [position(_, _), count(_, _), append(_, _, _), name(_, _)]).
        init :- show(_ likes _).
        init :- setof(X-Y, path(X, Y), Paths), print(Paths).
        init :- bagof(X, Y^edge(X, Y), Xs), phrase(greeting, Words), print(Xs-Words).
        init :- Step = 10, foldl([X, A, B]>>(B is A + X * Step), [1, 2], 0, Sum), print(Sum).
        init :- aggregate_all(max(M, T), costs(T, M, _, -15, _, [scv]), Most), print(Most).
        init :- catch(throw(oops), Ball, true), format(atom(A), "~a ~2f", [Ball, 1.0]), print(A).
        init :- towards(0, 0, 30, 40, 10, X, Y), distance(0, 0, X, Y, D), seconds(224, S),
            print([X, Y, D, S]).
        init :- findall(Kind, isA(hive, Kind), Kinds), print(Kinds).
    """
    assert run(frames=1, boss=boss)["boss"] == [
        "position(here,there)",
        "count(mine,1)",
        "append(no,such,list)",
        "name(my,own)",
        "likes(ann,bob)",
        "[a-a,a-b,b-a,b-b]",
        "[a,b]-[hello,you]",
        "30",
        "max(400,commandCenter)",
        "oops 1.00",
        "[6,8,10.0,10.0]",
        "[hive,lair,hatchery,building]",
    ]


def test_random_numbers_depend_on_the_seed_and_the_agent_alone(tmp_path):
    scv = "init :- X is random(10^9), random_between(1, 1000000, Y), print(X-Y)."
    bot = write_bot(tmp_path, 'race = "terran"\n[agents]\nscv = "scv.pl"', scv=scv)
    first, again, other = (play(bot, "--seed", seed, frames=1)["said"] for seed in (5, 5, 6))
    assert first == again
    assert len({text for _, text in first + other}) == 24


def test_hostile_text_from_the_game_arrives_as_one_atom(game, run):
    text = "a'), halt. % \\ \"é\" 日本 \\x41\\ 0'"
    game.game_info.map_name = game.game_info.player_info[1].player_name = text
    game.response.chat.add(player_id=2, message=text)
    boss = """
        init :- map(A, _, _), enemyPlayer(A, zerg), said(enemy, A), atom(A), print(A), send(all, A).
        act(chat(A)) :- received(_, A).
    """
    assert run('boss = ["map", "enemyPlayer", "said"]', boss=boss)["boss"] == [text]
    assert game.sent("action")[0].actions[0].action_chat.message == text


def test_the_last_cycle_sees_the_winner(game, run):
    at_loops(game, loop8=lambda: game.end(api.Victory))
    result = run('boss = ["winner"]', frames=50, boss="event :- winner(Won), print(Won).")
    assert (result["boss"], result["result"], result["game_loop"]) == (["true"], "victory", 8)


def test_the_first_solution_of_a_percept_stays_first_when_it_changes(game, run):
    game.on_step = game.obey
    scv = "act(gather(Field)) :- harvesters(Field, _, _)."
    run('scv = ["harvesters"]', frames=20, scv=scv)
    assert len(game.sent("action")) == 1
