"""Each learning platform's download gives the marks of a clean folder, and its roster gets them."""

import csv
import io
from datetime import datetime
from pathlib import Path

import pytest
from downloads import CLEAN, DOWNLOADS, NAMES, ROSTERS, attempt, uploaded
from marking import IDLER, TRAINER, marks_of, rows_of, run, table_of
from test_docs import BLOCK, text_of
from unruly import under, write, zipped

from sc2eis.batch.submissions import read_class
from sc2eis.batch.submissions.platforms import labels_of, time_of

GRADE = ("grade", "quiz.toml", "download.zip", "--out", "out")


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def filled():
    with Path("out/roster.csv").open(encoding="utf-8-sig", newline="") as file:
        return [*csv.reader(file)]


@pytest.fixture(params=DOWNLOADS)
def platform(request, here):
    name = request.param
    write(here, {"download.zip": zipped(DOWNLOADS[name]), "roster.csv": as_csv(ROSTERS[name])})
    return name


def test_a_download_gives_the_marks_of_a_clean_folder(platform, here):
    write(here, {"clean": CLEAN, "unzipped": DOWNLOADS[platform]})
    write(here / "wrapped.zip", zipped(under("submissions", DOWNLOADS[platform])))
    run("grade", "quiz.toml", "clean", "--out", "expected")
    expected = [("3", "marked"), ("0", "marked"), ("3", "marked"), ("0", "no bot")]
    assert [*marks_of("expected").values()] == expected
    for source in ("download.zip", "unzipped", "wrapped.zip"):
        assert run("grade", "quiz.toml", source, "--out", f"{source} marks").status == 0
        rows = sorted(table_of(f"{source} marks/grades.csv"), key=lambda row: row["id"])
        assert [*rows[0]][:7] == ["student", "score", "out_of", "status", "notes", "feedback", "id"]
        assert [(row["score"], row["status"]) for row in rows] == expected
        assert [row["id"].removeprefix("s_") for row in rows] == ["101", "102", "103", "104"]
        assert platform == "Canvas" or [row["student"] for row in rows] == NAMES


def test_a_roster_comes_back_filled_in_however_it_was_saved(platform, here):
    done, rows = run(*GRADE, "--roster", "roster.csv"), ROSTERS[platform]
    assert [row[4] for row in filled()[-5:]] == ["7.5", "0", "7.5", "0", ""]
    assert [row[:4] for row in filled()] == [row[:4] for row in rows]
    assert "scaled to 10 points.\nIn the roster, with no work:\n" in done.stdout
    clean, empty = Path("out/roster.csv").read_bytes(), [""] * len(rows[0])
    again = as_csv([empty, *rows[:3], [], *rows[3:], empty], ";")
    for content in (again.encode("utf-8-sig"), as_csv(rows, "\t").encode("utf-16"), clean):
        write(here / "again.csv", content)
        assert run(*GRADE, "--roster", "again.csv").stdout.endswith(done.stdout.partition("\n")[2])
        assert Path("out/roster.csv").read_bytes() == clean


def test_late_work_and_overrides_survive_a_rerun(platform, here):
    b, d = (f"{'s_' * (platform == 'Blackboard')}{n}" for n in (102, 104))
    files = {
        name: zipped(TRAINER) if name.endswith("bot.zip") else c
        for name, c in DOWNLOADS[platform].items()
    }
    rules = f'deadline = 2027-03-03\nlate_penalty = 25\n[students.{d}]\nscore = 1\nnote = "=<i>"\n'
    write(here, {"download.zip": zipped(files), "out/adjustments.toml": rules})
    for arguments in ((*GRADE, "--roster", "roster.csv"), GRADE, (*GRADE[:2], *GRADE[3:])):
        assert run(*arguments).status == 0
        rows = sorted(table_of("out/grades.csv"), key=lambda row: row["id"])
        found = [(row["score"], row["earned"], row["late"]) for row in rows]
        assert found == [("3", "3", ""), ("2", "3", "late"), ("3", "3", ""), ("1", "0", "")]
        assert [row[4] for row in filled()[-5:]] == ["7.5", "5", "7.5", "2.5", ""]
    feedback = Path("out", rows[1]["feedback"], "feedback.txt")
    assert feedback.read_text().endswith("costs 25% of the full points.\nquiz: 2 of 4 points\n")
    assert platform != "Moodle" or filled()[4][5].endswith("the score to 1.<br>=&lt;i&gt;")

    write(here / "out/adjustments.toml", f'{rules}[students.{b}]\ndeadline = "2027-03-05 9:00"')
    run(*GRADE)
    assert (filled()[-4][4], feedback.read_text().splitlines()[-1]) == (
        "7.5",
        "quiz: 3 of 4 points",
    )
    assert not [*Path("out").rglob("*earlier*")]


@pytest.mark.parametrize("platform", ["Canvas", "Brightspace", "Blackboard"], indirect=True)
def test_an_older_download_does_not_undo_a_later_attempt(platform, here):
    later = {
        "Canvas": uploaded("bstudent_LATE_102", 9501, TRAINER, "-1"),
        "Brightspace": under("102-77 - Student B - Mar 5, 2027 100 PM", TRAINER),
        "Blackboard": attempt("s_102", "Student B", "05-13-00-00", TRAINER),
    }
    write(here / "late.zip", zipped(later[platform]))
    for source in ("download.zip", "late.zip", "download.zip"):
        run("grade", "quiz.toml", source, "--out", "out")
    assert sorted(row["score"] for row in rows_of("out").values()) == ["0", "3", "3", "3"]


def test_a_named_column_is_filled_for_a_plain_class_and_an_excusal_stays(here):
    rows = [["ID", "Student", "SIS Login ID", "Quiz (1)", "Week 1 (2)"]]
    rows += [["", "Points Possible", "", "4", "8,00"], ["1.0", "A, Student", "a", "", "2,5"]]
    rows += [["2", "B, Student", "b", "", "EX"], ["3", "C, Student", "c", "", ""]]
    write(here / "class", {"001": TRAINER, "B": TRAINER, "Student C": IDLER})
    write(here / "roster.csv", as_csv(rows, ";"))
    done = run(*GRADE[:2], "class", *GRADE[3:], "--roster", "roster.csv", "--column", "week 1")
    assert [row[3:] for row in filled()[2:]] == [["", "6"], ["", "EX"], ["", "0"]]
    assert done.stdout.endswith(
        "left so:\n  B\nThe roster had another grade for:\n  001, who had 2,5\n"
    )


def test_namesakes_get_no_grade_in_the_roster_until_the_lecturer_says_who_is_who(here):
    download = under("1-7 - Student A - Mar 3, 2027 120 AM", TRAINER)
    download |= under("2-7 - Student A - Mar 3, 2027 120 AM", IDLER)
    download |= under("3-7 - Student Z - Mar 3, 2027 120 AM", IDLER)
    rows = [
        ROSTERS["Brightspace"][0],
        *([f"#{n}", f"#u{n}", "A", "Student", "", "#"] for n in (2, 1)),
    ]
    write(here, {"download.zip": zipped(download), "roster.csv": as_csv(rows)})
    said = run(*GRADE, "--roster", "roster.csv").stdout
    assert "  Student A (2): several rows fit\n  Student Z (3): no row fits\n" in said
    assert filled() == rows
    write(here / "out/adjustments.toml", 'students.1.roster_id = "u2"\nstudents.2.roster_id = 1')
    run(*GRADE)
    assert [row[4] for row in filled()[1:]] == ["7.5", "0"]


def test_a_moodle_group_s_grade_goes_to_its_members_and_not_to_whoever_has_its_number(here):
    rows = [["Identifier", "Full name", "Group", "Grade"]]
    rows += [[f"Participant {n}", f"Student {n}", f"Team {1 + n // 3}", ""] for n in (1, 2, 3, 4)]
    download = under("Team 2_1_assignsubmission_file", TRAINER)
    download |= under("Team 9_2_assignsubmission_file", TRAINER)
    write(here, {"download.zip": zipped(download), "roster.csv": as_csv(rows)})
    assert "Team 9 (2): no row fits" in run(*GRADE, "--roster", "roster.csv").stdout
    assert [row[3] for row in filled()[1:]] == ["", "", "3", "3"]


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        ("name,mark\nA,", "no gradebook of Moodle"),
        ("Student,ID\nA,1", "no column for points"),
        ("Student,ID,One (1),Two (2)\nA,1,,", 'to fill: "One (1)", "Two (2)"'),
        ("Student,ID,One (1)\nPoints Possible,,1.000\nA,1,", "points possible are 1.000"),
        ("Student,ID,One (1)\nA, Student,1,7", "the row of A has more cells"),
        ("Student,ID,One (1)\nÁ,1,".encode("cp1252"), "roster.csv:2: this is not UTF-8"),
    ],
)
def test_a_roster_that_cannot_be_filled_is_refused_before_anything_is_done(here, roster, words):
    write(here / "roster.csv", roster)
    done = run(*GRADE, "--roster", "roster.csv")
    assert (done.status, words in done.stderr, Path("out").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('\ndeadline = "03/04/2027"', ":2: error: 03/04/2027 is not a time"),
        ("deadline = 2027-03-03T23:59:00Z", "no time zone"),
        ("late_penalty = 5", "needs a deadline"),
        ("late_penalti = 5", "did you mean late_penalty?"),
        ('\n[students."Studnet B"]\nscore = 1', ":2: error: there is no work by Studnet B"),
        ('[students."student b"]\nscore = 1\n[students.102]\nscore = 2', "has another table"),
    ],
)
def test_a_mistake_in_the_adjustments_stops_the_run(here, rules, words):
    write(here, {"download.zip": zipped(DOWNLOADS["Moodle"]), "out/adjustments.toml": rules})
    done = run(*GRADE)
    assert (done.status, words in done.stderr, Path("out/grades.csv").exists()) == (2, True, False)


def test_the_manual_s_adjustments_do_what_it_says(here):
    ((name, _, content, *_),) = (each for each in BLOCK.findall(text_of("platforms.md")) if each[0])
    download = {}
    for n, (student, day) in enumerate(zip("ABCDE", (10, 10, 3, 5, 20), strict=True), 101):
        download |= under(f"{n}-7 - Student {student} - Mar {day}, 2027 1159 PM", TRAINER)
    write(here, {name: content, "download": download, "emailed/104": IDLER})
    run("grade", "quiz.toml", "download", "--out", "marks")
    assert [row["score"] for row in rows_of("marks").values()] == ["3", "8", "3", "2.2", "1"]

    write(here / name, f"{content}[students.105]\nexclude = true")
    assert (
        "  Student D (104), taken as on time"
        in run("grade", "quiz.toml", "emailed", "--out", "marks").stdout
    )
    run("grade", "quiz.toml", "download", "--out", "marks")
    assert [row["score"] for row in rows_of("marks").values()] == ["3", "8", "3", "0"]


def read(tmp_path, files, name="class.zip"):
    write(tmp_path / name, zipped(files))
    return {each.name: each for each in read_class(tmp_path / name, tmp_path / "out")}


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"student01/bot.zip": zipped(IDLER), "student01/report.pdf": ""}, ["student01"]),
        ({"late/student01/bot.zip": zipped(IDLER)}, ["student01"]),
        ({"class/student01.zip": zipped(IDLER)}, ["student01"]),
        ({"Student A_1_assignsubmission_file/my/bot.zip": zipped(IDLER)}, ["Student A"]),
        ({"a.zip": zipped(IDLER), "index.html": "", "roster.csv": "", "b.rar": ""}, ["a", "b.rar"]),
        (
            {f"team_2027_{n}_bot.zip": zipped(IDLER) for n in (1, 2)},
            ["team_2027_1_bot", "team_2027_2_bot"],
        ),
    ],
)
def test_each_row_is_a_student_s(tmp_path, files, names):
    assert [*read(tmp_path, files)] == names


def test_a_number_that_the_student_gave_to_a_file_stays(tmp_path):
    own = {"mas.toml": IDLER["mas.toml"].replace("base", "base-2"), "base-2.pl": "a."}
    first, again = uploaded("a_1", 101, own), uploaded("b_2", 201, own, "-1")
    found = read(tmp_path, first | again)
    assert found["a"].bot.files.keys() == found["b"].bot.files.keys() == own.keys()


def test_attempts_that_cannot_be_put_in_order_are_not_guessed_at(tmp_path):
    files = {f"1-7 - Student A - {day} mrt 2027 1015/bot.zip": zipped(IDLER) for day in (9, 10)}
    (found,) = read(tmp_path, files).values()
    assert (found.bot, "dates cannot be read" in found.trouble) == (None, True)


def test_times_and_anonymous_names_are_read():
    assert (
        time_of("Mar 3, 2027 1205 PM")
        == time_of("3 March, 2027 12:05")
        == datetime(2027, 3, 3, 12, 5)
    )
    assert time_of("Sept. 3, 2027 1205 a.m.") == datetime(2027, 9, 3, 0, 5)
    (label,) = labels_of(["LATE_anon_aB3x9_9001_2_3_bot.zip"]).values()
    assert (label.origin.id, label.origin.is_late, label.file) == (
        "anon_aB3x9",
        True,
        "2_3_bot.zip",
    )
