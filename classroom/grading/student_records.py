"""Each student's last work and mark, as a marks folder keeps them from run to run."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...batch.store import Records, Store
from ...batch.submissions import Submission, distinct
from ...batch.submissions.attempts import later_of
from ...batch.submissions.platforms import BRIGHTSPACE, labels_of

_NEW = "It has not been played yet."


@dataclass(frozen=True)
class Result:
    """A mark, before any late penalty or override."""

    score: float
    out_of: float
    status: str
    notes: list[str]
    points: dict[str, float]  # by the objective's column
    feedback: str
    basis: str = ""  # a hash of the assignment and the hidden seeds


@dataclass(frozen=True)
class Student:
    work: Submission
    result: Result | None = None  # the last that there was
    pending: str = ""  # why the work as it is now has no mark
    is_replaced: bool = False  # by a row with the student's id

    @property
    def has_work(self) -> bool:
        """Version 1 of the store kept marks alone."""
        return bool(self.work.bot or self.work.forfeit or self.work.trouble)

    @property
    def title(self) -> str:
        name, id_ = self.work.name, self.work.origin.id
        return f"{name} ({id_})" if id_ not in ("", name) else name


def _records(store: Store) -> Records[tuple[Student, str]]:
    """Each with the digest of its bot, whose files are stored apart."""
    return store.records("student", tuple[Student, str])


def load(store: Store) -> dict[str, Student]:
    """By id, or without one by name."""
    return {
        key: replace(student, work=replace(student.work, bot=store.bot(digest) if digest else None))
        for key, (student, digest) in _records(store).all().items()
        if not student.is_replaced
    }


def save(store: Store, students: Mapping[str, Student]) -> None:
    store.add_bots(each.work.bot for each in students.values() if each.work.bot)
    _records(store).update(
        {
            key: (
                replace(s, work=replace(s.work, bot=None)),
                s.work.bot.digest if s.work.bot else "",
            )
            for key, s in students.items()
        }
    )


def admit(known: Mapping[str, Student], submissions: Sequence[Submission]) -> dict[str, Student]:
    """The students who have handed these in, each with their last attempt."""
    admitted: dict[str, Student] = {}
    slugs = {each.work.slug.casefold() for each in known.values()}
    namesakes = Counter(each.name for each in submissions if not each.origin.id)
    for work in sorted(submissions, key=lambda each: not each.origin.id):
        key = work.origin.id or work.name
        if not work.origin.id and namesakes[key] > 1:
            key = f"{key}/{work.slug}"
        if student := admitted.get(key) or known.get(key):
            admitted[key] = replace(student, work=_renewed(student.work, work), pending=_NEW)
            continue
        while work.slug.casefold() in slugs:
            work = replace(work, slug=distinct(work.slug, work.name))
        slugs.add(work.slug.casefold())
        admitted[key] = Student(work, pending=_NEW)
    return admitted


def _renewed(old: Submission, new: Submission) -> Submission:
    new, origin = replace(new, slug=old.slug), old.origin
    if origin.id and not new.origin.id:  # a folder that the lecturer has named by the id
        order = origin.order and origin.order + 1
        return replace(new, name=old.name, origin=replace(origin, time=None, order=order))
    if origin.order and origin.platform == new.origin.platform:
        return later_of(old, new)
    if old.bot and new.bot and old.bot.digest == new.bot.digest and not new.origin.time:
        return replace(new, origin=replace(new.origin, time=origin.time))
    return new


def replaced(known: Mapping[str, Student], admitted: Iterable[Student]) -> dict[str, Student]:
    """Version 1 gave a row to each file of a download. Those of these students give way."""
    ids = {(each.work.origin.platform, each.work.origin.id) for each in admitted}
    old = {key: each for key, each in known.items() if not each.has_work}
    labels = labels_of(old)
    keys = [key for key, (_, origin, _) in labels.items() if (origin.platform, origin.id) in ids]
    keys += ["index.html"] * any(platform == BRIGHTSPACE for platform, _ in ids)
    return {key: replace(old[key], is_replaced=True) for key in keys if key in old}
