"""`sc2eis test` on .test2g files."""

import re

from driving import ROOT, sc2eis
from goal_support import write_files, write_system

COUNTER = """
    --- Init.mod2g
    module Init { if true then insert(n(0)). }
    --- Main.mod2g
    module Main { if bel(n(N), M is N + 1) then count(N, M) + Sub. }
    --- Sub.mod2g
    module Sub { if bel(n(N), N < 3) then insert(seen(N)). }
    --- Unused.mod2g
    module Unused { }
    --- A.act2g
    define count(N, M) as internal with pre{ true } post{ not(n(N)), n(M) }
"""
USES = 'use bot as mas. use one.Main, one.Sub, one.Unused as module. use "one/A".\n'


def write_without_game(folder, agents, policy):
    mas = write_system(folder, agents, policy)
    mas.write_text(mas.read_text().partition("\n")[2])


def run(folder, test):
    """Each line that ends in `% VERDICT` must get that verdict."""
    write_without_game(folder, {"one": COUNTER}, "launch one.")
    write_files(folder, f"--- bot.test2g\n{USES}{test}")
    done = sc2eis("test", folder / "bot.test2g")
    verdicts = re.findall(r"(?m)^(\w+) +one +bot.test2g:\d+: .*% (\w+)$", done.stdout)
    assert [got for got, _ in verdicts] == [wanted for _, wanted in verdicts], done.stdout
    assert len(verdicts) == test.count("%"), done.stdout + done.stderr
    return done


def test_each_check_gets_its_verdict_and_a_failure_does_not_stop_the_run(tmp_path):
    done = run(
        tmp_path,
        """
        test Main with
            pre{ bel(n(0)) } % passed
            in{
                always bel(n(N), N < 9). % passed
                always bel(n(N), N < 2). % failed
                never bel(n(6)). % passed
                never bel(seen(2)). % failed
                eventually bel(n(5)). % passed
                eventually bel(n(6)). % failed
                eventually done(count(2, M)), bel(M == 3). % passed
                eventually bel(seen(1)), done(count(0, _)). % passed
                eventually done(insert(seen(2))). % passed
                never bel(n(1)), not(done(count(_, _))). % passed
                eventually bel(n(2)), not(done(count(_, _))). % failed
                done(count(_, M)), bel(M < 3) leadsto bel(seen(M)). % passed
                done(count(_, M)) leadsto bel(seen(M)). % failed
                eventually bel(n(100)). % passed
            }
            post{ bel(fail) } % skipped
        test Sub with
            pre{ bel(n(1)) } % passed
            post{ bel(n(N), N > 2) } % passed
        test Unused with in{ always true. } % interrupted
        one { do Main until bel(n(5)). do insert(n(100)). }
        """,
    )
    assert done.returncode == 1
    assert "never held for [3]" in done.stdout
    assert "bot.test2g failed: " in done.stdout


def test_parameters_and_modules_in_done(tmp_path):
    agent = """
        --- Put.mod2g
        module Put(X) { if true then insert(p(1)). }
        --- Main.mod2g
        module Main { }
    """
    write_without_game(tmp_path, {"one": agent}, "launch one.")
    test = """use bot as mas. use one.Put as module.
        test Put(X) with
            pre{ not(bel(p(X))) }
            in{ eventually done(Put(2)). }
            post{ bel(p(X)) }
        one { do Put(1) + Put(2). }
    """
    (tmp_path / "bot.test2g").write_text(test)
    verdicts = re.findall(r"(\w+) +one +\S+ (\w+)", sc2eis("test", tmp_path / "bot.test2g").stdout)
    assert sorted(verdicts) == [("failed", "post"), ("passed", "in"), ("passed", "pre")]
    (tmp_path / "bot.test2g").write_text(test.replace("done(Put(2))", "done(insrt(p(1)))"))
    assert "insrt/1 is no specified action" in sc2eis("test", tmp_path / "bot.test2g").stderr


def test_without_a_game_a_cycle_takes_a_millisecond(tmp_path):
    test = """timeout = 0.05.
        test Main with in{
            eventually bel(n(51)). % passed
            eventually bel(n(52)). % failed
        }
        one { do Main. }
    """
    done = run(tmp_path, test)
    assert (done.returncode, "the time ran out" in done.stdout) == (1, True)


def test_an_error_interrupts_the_test(tmp_path):
    test = """test Sub with in{ never bel(n(9)). } % interrupted
        one { do Sub + sleep(soon). }
    """
    assert "bot.test2g interrupted" in run(tmp_path, test).stdout


def test_checks_look_at_a_module_from_outside_and_steps_run_hooks_as_usual(tmp_path):
    agent = """
        --- Event.mod2g
        module Event { if true then print(event). if true then print(all_of_it). }
        --- Main.mod2g
        module Main { if bel(third) then exit-module. if true then Wait + insert(third). }
        --- Wait.mod2g
        use B as beliefs. use G as goals. focus=new. exit=never.
        module Wait {
            if bel(second) then exit-module.
            if bel(first) then insert(second).
            if true then self.send(hi) + insert(first).
        }
        --- B.pl
        stated.
        --- G.pl
        third.
    """
    write_without_game(tmp_path, {"one": agent}, "launch one.")
    (tmp_path / "bot.test2g").write_text("""use bot. use one.Wait, "one/" + "Main", one.Event.
        test Wait with
            pre{ not(bel(stated)) }
            in{
                eventually goal(third), done(self.send(hi)).
                eventually bel(second), not(done(self.send(_))).
            }
            post{ not(goal(third)) }
        one { do Event. do print(main) + Main. }
    """)
    done = sc2eis("test", tmp_path / "bot.test2g")
    assert done.stdout.endswith("passed: 4 passed\n"), done.stdout + done.stderr
    assert re.findall(r"one\] (\w+)", done.stderr)[:5] == [*["event", "all_of_it"] * 2, "main"]


def test_in_a_game_each_agent_of_a_definition_is_tested_in_game_time(tmp_path):
    agents = {"one": COUNTER, "two": "--- Idle.mod2g\nmodule Idle { }\n"}
    policy = "when type = terranSCV launch one with name = worker, max = 2. launch two."
    write_system(tmp_path, agents, policy)
    (tmp_path / "bot.test2g").write_text(f"""{USES} use two.Idle. timeout = 1.
        test Main with in{{ eventually bel(n(7)). never bel(n(8)). }}
        one {{ do Main. }}
        two {{ do Idle. }}
    """)
    done = sc2eis("test", tmp_path / "bot.test2g")
    passed = re.findall(r"(?m)^passed +(\w+)", done.stdout)
    assert (done.returncode, sorted(passed)) == (0, [*["worker"] * 2, *["worker_0"] * 2]), done


def test_the_example_passes_its_test():
    done = sc2eis("test", ROOT / "examples" / "goal" / "opening.test2g")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
