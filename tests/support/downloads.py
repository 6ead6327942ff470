"""One small class, as each learning platform hands it out. It follows their published formats."""

from marking import IDLER, TRAINER
from unruly import under, zipped

GOAL = {
    "bot.mas2g": """
        use "connector.jar" as environment with own_race = "terran".
        define base as agent { use Base as main module. }
        launchpolicy { when type = terranCommandCenter launch base. }
    """,
    "Base.mod2g": """
        use Actions as actionspec.
        module base { if true then train('Terran SCV'). }
    """,
    "Actions.act2g": "define train(Type) with pre { true } post { true }",
}
REPORT = {"report.pdf": b"%PDF\0"}
# A has handed in loose files twice, B a zip and late, C a GOAL bot, and D no bot. E has nothing.
CLEAN = {"a": TRAINER, "b": IDLER, "c": GOAL, "d": REPORT}
NAMES = ["Student Á", "Student B", "Student C", "Student D"]


def prefixed(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def uploaded(prefix, first_id, files, repeat=""):
    names = (name.replace(".", f"{repeat}.") for name in files)
    return {
        f"{prefix}_{first_id + n}_{x}": y
        for n, (x, y) in enumerate(zip(names, files.values(), strict=True))
    }


def attempt(username, name, time, files):
    stem = f"Week_1 quiz_{username}_attempt_2027-03-{time}"
    stored = {f"{stem}_{file.replace('base', 'base20')}": file for file in files}
    listing = "".join(f"\tOriginal filename: {b}\n\tFilename: {a}\n\n" for a, b in stored.items())
    receipt = f"Name: {name} ({username})\nAssignment: Week_1 quiz\n\nFiles:\n{listing}"
    return {f"{stem}.txt": receipt} | {a: files[b] for a, b in stored.items()}


DOWNLOADS = {
    "Canvas": uploaded("ástudent_101", 9001, TRAINER | REPORT, "-1")
    | uploaded("bstudent_LATE_102", 9011, {"bot.zip": zipped(under("bot", IDLER))} | REPORT)
    | uploaded("cstudent_103", 9021, GOAL, "-2")
    | {"dstudent_104_text.html": "Sorry."},
    "Moodle": under("Student Á_101_assignsubmission_file_", TRAINER | REPORT)
    | {"Student Á_101_assignsubmission_onlinetext_/onlinetext.html": "Here it is."}
    | {"Student B_102_assignsubmission_file/bot.zip": zipped(IDLER)}
    | prefixed("Student C_103_assignsubmission_file_", GOAL)
    | {"Student D_104_assignsubmission_onlinetext/onlinetext.html": "Sorry."},
    "Brightspace": under("101-77 - Student A\u0301 - Mar 3, 2027 1215 AM", IDLER)
    | under("101-77 - Student A\u0301 - Mar 3, 2027 120 AM", TRAINER)
    | under("101-77 - Student A\u0301 - Mar 9, 2027 900 AM", REPORT)
    | {"102-77 - Student B - Feb 28, 2027 900 PM/bot.zip": zipped(TRAINER)}
    | {"102-77 - Student B - Mar 4, 2027 1015 AM/bot.zip": zipped(IDLER)}
    | prefixed("103-77 - Student C - Mar 2, 2027 1015 AM - ", GOAL)
    | under("104-77 - Student D - Mar 2, 2027 1015 AM", REPORT)
    | {"index.html": "<html>"},
    "Blackboard": attempt("s_101", "Student Á", "02-09-00-00", IDLER)
    | attempt("s_101", "Student Á", "03-23-59-30", TRAINER | REPORT)
    | attempt("s_102", "Student B", "04-10-15-00", {"bot.zip": zipped(IDLER)})
    | attempt("s_103", "Student C", "02-10-15-00", GOAL)
    | attempt("s_104", "Student D", "02-10-15-00", {}),
}
PEOPLE = [*enumerate("ÁBCDE", 101)]
MOODLE_TIME = "Monday, {} March 2027, 10:15 AM"
# The fifth column takes the grades.
ROSTERS = {
    "Canvas": [
        ["Student", "ID", "SIS Login ID", "Essay (1)", "Week 1: Quiz (2)", "Current Score"],
        ["", "", "", "", "Manual Posting", ""],
        ["Points Possible", "", "", "5.00", "10.00", "(read only)"],
        *([f"{x}, Student", f"{n}", f"s{n}", "4.50", "", "90"] for n, x in PEOPLE),
    ],
    "Moodle": [
        [
            "Identifier",
            "Full name",
            "Maximum Grade",
            "Last modified (submission)",
            "Grade",
            "Feedback comments",
        ],
        *(
            [
                f"Participant {n}",
                f"Student {x}",
                "10.00",
                MOODLE_TIME.format(3 + (x == "B")),
                "",
                "",
            ]
            for n, x in PEOPLE
        ),
    ],
    "Brightspace": [
        [
            "OrgDefinedId",
            "Username",
            "Last Name",
            "First Name",
            "Q Points Grade <Numeric MaxPoints:10 Weight:5>",
            "End-of-Line Indicator",
        ],
        *([f"#{205 - n}", f"#s{n}", x, "Student", "", "#"] for n, x in PEOPLE),
    ],
    "Blackboard": [
        [
            "Last Name",
            "First Name",
            "Username",
            "Total [Total Pts: up to 10 Score] |1",
            "Q [Total Pts: 10 Score] |2",
        ],
        *([x, "Student", f"s_{n}", "", ""] for n, x in PEOPLE),
    ],
}
