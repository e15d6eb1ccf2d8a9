"""`sweep --verify`: an agent checks memories against their repository. The sweep that follows reports its verdicts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from finchmem import progress
from finchmem.errors import InputError
from finchmem.model.exchange import BadReplyError, Reply, read_answer
from finchmem.model.run import Run
from finchmem.model.settings import ModelSettings
from finchmem.operations.place import Place
from finchmem.store.privacy import why_closed
from finchmem.sweep.evidence.checking import examine
from finchmem.sweep.verify.checked import Checked, keep_checked
from finchmem.sweep.verify.proof import confirmed
from finchmem.sweep.verify.questions import Passage, batches, instructions, passages, prompt_for
from finchmem.text.plain import count


@dataclass(slots=True)
class Verification:
    verdicts: Counter[str] = field(default_factory=Counter)  # of statements
    left: int = 0  # passages that still have a statement without a verdict
    cost: str = ""
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"verdicts": dict(self.verdicts), "left": self.left, "cost": self.cost, "warnings": self.warnings}


def agent_settings() -> ModelSettings:
    """Naming an agent in the user's own config is the consent."""
    from finchmem.config import config_path, load_config

    settings = ModelSettings.from_table(load_config().model)
    if not settings or not settings.agent:
        advice = f'Set agent = "claude" or "codex", and no `enabled = false`, under [model] in {config_path()}.'
        raise InputError(f"--verify needs your consent to use an agent, so nothing was sent. {advice}", "no_model")
    return settings


def verify(places: Sequence[Place], most: int, settings: ModelSettings) -> Verification:
    """Each call's verdicts are kept at once, so an interruption loses no more than one call."""
    done, run = Verification(), Run(settings, fallback="The rest stays unverified.")
    waiting = _waiting(places, done.warnings)
    done.left = len(waiting)
    for batch in progress.track(list(batches(waiting[:most])), "Verifying"):
        answer = run.ask(prompt_for([passage.to_json() for passage in batch], batch[0].survey.repository.root))
        if answer is not None:
            _take(batch, answer, done)
        elif run.too_long:
            run.warn("A passage was too long for the model, and stays unverified.")
        if run.stopped:
            break
    done.cost, done.warnings = run.result.cost, [*run.result.warnings, *done.warnings]
    return done


def questions(places: Sequence[Place], most: int) -> dict[str, Any]:
    """The same task, for an agent that is already running."""
    warnings: list[str] = []
    waiting = _waiting(places, warnings)
    shown = [passage.to_json() | {"repository": str(passage.survey.repository.root)} for passage in waiting[:most]]
    return {"instructions": instructions(), "passages": shown, "left": len(waiting) - len(shown), "warnings": warnings}


def take_verdicts(places: Sequence[Place], reply: bytes) -> Verification:
    """That agent's answer. Its evidence is confirmed in the same way."""
    try:
        answer = read_answer(Reply(reply.decode("utf-8", "replace")), ["verdicts"])
    except BadReplyError:
        answer = {}
    if not isinstance(answer.get("verdicts"), list):
        raise InputError('That is not {"verdicts": [...]} in JSON. `finchmem sweep --questions` describes it.')
    done = Verification()
    waiting = _waiting(places, done.warnings)
    done.left = len(waiting)
    _take(waiting, answer, done)
    return done


def _waiting(places: Sequence[Place], warnings: list[str]) -> list[Passage]:
    """The most urgent first. A project that the user keeps from models is left out."""
    found: list[Passage] = []
    for place in (place for place in places if place.store.layout.exists):
        examined = examine(place.store, place.folder)
        for survey in examined.surveys:
            root = survey.repository.root
            if not (reason := why_closed(place.store, [root])):
                found += passages(place.store, survey, examined.findings)
            elif (warning := f"{root.name} is not verified: {reason}.") not in warnings:
                warnings.append(warning)
    return sorted(found, key=lambda passage: passage.urgency)


def _take(asked: Sequence[Passage], answer: dict[str, Any], done: Verification) -> None:
    given = answer.get("verdicts")
    listed = given if isinstance(given, list) else []
    replies = {str(reply.get("id")): reply for reply in listed if isinstance(reply, dict)}
    used: set[str] = set()
    for passage in asked:
        answers: dict[str, Checked] = {}
        passage.survey.repository.restart_clock()
        for key, claim in passage.statements.items():
            if key in replies and (checked := confirmed(passage, claim, replies[key])):
                answers[key] = checked
        if answers:
            keep_checked(passage.store, answers)
        used |= answers.keys()
        done.verdicts.update(checked.verdict for checked in answers.values())
        done.left -= len(answers) == len(passage.statements)
    if unused := len(listed) - len(used):
        done.warnings.append(f"Ignored {count(unused, 'entry', 'entries')} without a verdict on an open question.")
