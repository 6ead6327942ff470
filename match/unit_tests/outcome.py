"""How a unit test has turned out."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

from ..printable import fit


class Outcome(NamedTuple):
    name: str
    file: str
    line: int
    failure: str  # empty if it has passed


def as_junit(outcomes: Sequence[Outcome]) -> bytes:
    """A suite for each file."""
    suites = ElementTree.Element("testsuites")
    for file, group in groupby(outcomes, lambda each: fit(each.file)):
        tests = [*group]
        counts = {"tests": str(len(tests)), "failures": str(sum(bool(t.failure) for t in tests))}
        suite = ElementTree.SubElement(suites, "testsuite", counts, name=file)
        for name, _, line, failure in tests:
            place = {"classname": file, "file": file, "line": str(line)}
            case = ElementTree.SubElement(suite, "testcase", place, name=fit(name))
            if failure:
                message = fit(failure.partition("\n")[0])
                ElementTree.SubElement(case, "failure", message=message).text = fit(failure)
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True)
