:- module(sc2eis_reports,
          [ emit/1,                     % +Fields
            warn/1,                     % +Problem
            emitted_text/1,             % -Text
            record_tokens/3,            % +Fields, -Tokens, ?Tail
            term_lines/2,               % +Terms, -Text
            plain_text/2,               % +Term, -Text
            brief_text/2,               % +Term, -Text
            problem_fields/2            % +Error, -Fields
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(state/agent).

/** <module> What the runtime tells the Python host

All that one call produces returns as one string, because each term that crosses into Python costs
microseconds. ASCII's record and unit separators divide it into records and fields.
*/

:- dynamic record/1.

:- nb_setval(sc2eis_site, none).        % of the last goal that could raise an error

%!  emit(+Fields:list) is det.
%
%   Adds a record of atomic fields. Free text must have gone through plain_text/2 or brief_text/2.

emit(Fields) :-
    assertz(record(Fields)).

%!  warn(+Problem) is det.
%
%   Reports a problem of the running agent that does not stop it.

warn(Problem) :-
    fields(agent, [key=Key]),
    nb_getval(sc2eis_site, Site),
    problem_fields(Problem, Fields),
    emit([warning, Key, Site|Fields]).

%!  emitted_text(-Text:string) is det.
%
%   Takes all the records emitted so far.

emitted_text(Text) :-
    findall(Fields, record(Fields), Records),
    retractall(record(_)),
    records_tokens(Records, Tokens),
    atomics_to_string(Tokens, Text).

records_tokens([], []).
records_tokens([Fields|Records], Tokens) :-
    record_tokens(Fields, Tokens, Tail),
    records_tokens(Records, Tail).

%!  record_tokens(+Fields:list, -Tokens:list, ?Tail) is det.
%
%   Joined together, Tokens are the text of a record.

record_tokens([Field|Fields], [Field, Separator|Tokens], Tail) :-
    (   Fields == []
    ->  Separator = '\x1e\',
        Tokens = Tail
    ;   Separator = '\x1f\',
        record_tokens(Fields, Tokens, Tail)
    ).

%!  term_lines(+Terms:list, -Text:string) is det.
%
%   Text has a line for each of Terms.

term_lines([], "") :-
    !.
term_lines(Terms, Text) :-
    Options = [quoted(true), numbervars(true), spacing(next_argument), nl(true)],
    with_output_to(string(Text), forall(member(Term, Terms), write_term(Term, Options))).

%!  plain_text(+Term, -Text:string) is det.
%
%   Text is Term as write/1 gives it, without the control characters that would divide a record or
%   drive a terminal.

plain_text(Term, Text) :-
    format(codes(Codes), "~w", [Term]),
    maplist(printable, Codes, Printable),
    string_codes(Text, Printable).

printable(Code, Printable) :-
    (   (   Code < 32, Code =\= 0'\n, Code =\= 0'\t
        ;   between(127, 159, Code)
        )
    ->  Printable = 0'\s
    ;   Printable = Code
    ).

%!  brief_text(+Term, -Text:string) is det.
%
%   Text is Term as a program would write it, cut short if it is large.

brief_text(Term, Text) :-
    (   ( integer(Term) -> abs(Term) < 1 << 32 ; float(Term) )
    ->  number_string(Term, Text)
    ;   ground(Term)
    ->  written(Term, Whole),
        shortened(Whole, Text)
    ;   findall(Whole,
                ( numbervars(Term, 0, _, [singletons(true), attvar(bind)]),
                  written(Term, Whole)
                ),
                [Whole]),
        shortened(Whole, Text)
    ).

written(Term, Text) :-
    Options = [quoted(true), numbervars(true), max_depth(10), spacing(next_argument)],
    format(string(Text), "~W", [Term, Options]).

shortened(Whole, Text) :-
    (   sub_string(Whole, 0, 300, _, Start)
    ->  string_concat(Start, "...", Text)
    ;   Text = Whole
    ).

%!  problem_fields(+Error, -Fields:list(string)) is det.
%
%   Fields name a kind of problem and its subjects, for the host to put into words. The runtime's
%   own errors are problem(Kind, Subjects).

problem_fields(problem(Kind, Subjects), [Kind|Texts]) :-
    atom(Kind),
    is_list(Subjects),
    !,
    maplist(subject_text, Subjects, Texts).
problem_fields(inference_limit_exceeded, [limit, work]) :-
    !.
problem_fields(error(resource_error(_), _), [limit, stack]) :-
    !.
problem_fields(error(Formal, _), [Kind, Text]) :-
    nonvar(Formal),
    !,
    (   Formal == instantiation_error
    ->  Kind = unbound
    ;   Kind = prolog
    ),
    brief_text(Formal, Brief),
    (   string_length(Brief, Length),
        Length < 200,
        acyclic_term(Formal),
        term_size(Formal, Size),
        Size < 50,
        standard_error(Formal)
    ->  standard_wording(error(Formal, _), Text)
    ;   Text = Brief
    ).
problem_fields(Ball, [thrown, Text]) :-
    brief_text(Ball, Text).

subject_text(Subject, Text) :-
    (   nonvar(Subject),
        Subject = choices(Choices),
        is_list(Choices)
    ->  maplist(brief_text, Choices, Texts),
        atomic_list_concat(Texts, '\t', Text)
    ;   brief_text(Subject, Text)
    ).

% A program can throw any term, and Prolog's messages for some would run goals of its choosing.
standard_error(instantiation_error).
standard_error(type_error(Type, _)) :- atom(Type).
standard_error(domain_error(Domain, _)) :- atom(Domain).
standard_error(evaluation_error(What)) :- atom(What).
standard_error(syntax_error(What)) :- atom(What).

standard_wording(Error, Text) :-
    phrase(prolog:translate_message(Error), Lines),
    with_output_to(string(Lined), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Line), Lined),
    plain_text(Line, Text).
