"""Asking for the one thing that a command lacks, and carrying the command on with the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.engine.context import Invocation, Option
from bot.replies.reply import ButtonSpec, CustomId, Reply
from bot.store.campaign_reader import CampaignReader
from bot.store.codec import encode
from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.refusal import Question, Refusal
from rules.parsing.fields import adapter

ANSWER_VERB = "answer"
_MOST_BUTTONS, _MOST_CHOICES = 5, 4 * limits.CHOICES


@dataclass(frozen=True)
class Waiting:
    """A command or press that waits for an answer. It is saved as a draft, so that it outlives a restart."""

    command: str
    options: Mapping[str, Option]
    answers: Mapping[str, str]  # to earlier questions
    topic: str
    choices: list[str]
    campaign: int
    revision: int


def ask(question: Question, invocation: Invocation, campaign: Campaign) -> Reply:
    choices = question.choices[:_MOST_CHOICES]
    in_menu = question.in_menu or len(choices) > _MOST_BUTTONS
    buttons = [
        ButtonSpec(choice, CustomId(ANSWER_VERB, argument=f"{invocation.draft_id} {position}"), in_menu=in_menu)
        for position, choice in enumerate(choices)
    ]
    command = invocation.asked_by or invocation.command
    waiting = Waiting(
        command, invocation.options, invocation.answers, question.topic, choices, campaign.id, campaign.revision
    )
    return Reply(
        question.question, [str(question)], "refusal", buttons, question.question, private=True, draft=encode(waiting)
    )


async def answered(reader: CampaignReader, press: Invocation, custom_id: CustomId) -> Invocation:
    """Turn the press of a choice into the invocation that asked, with its answer."""
    id, _, position = custom_id.argument.partition(" ")
    saved = await reader.draft(int(id))
    if saved is None:
        raise Refusal("That question is no longer kept. Give the command again.")
    waiting = adapter(Waiting).validate_json(saved)
    answers = {**waiting.answers, waiting.topic: waiting.choices[int(position)]}
    # A button keeps its own id, by which it knows that it was used. A command takes one that every choice shares.
    is_a_button = waiting.command.startswith(CustomId.PREFIX)
    command = waiting.command if is_a_button else f"{CustomId.PREFIX}{ANSWER_VERB}:{id}"
    return replace(
        press,
        command=command,
        options=waiting.options,
        answers=answers,
        asked_by=waiting.command,
        asked_in=waiting.campaign,
        asked_at=waiting.revision,
    )


def require_same_campaign(invocation: Invocation, campaign: Campaign) -> None:
    """Refuse an answer where another campaign is played by now, since it would act on a namesake there."""
    if invocation.asked_by and invocation.asked_in != campaign.id:
        raise Refusal("That question was asked in a campaign that is no longer played here. Give the command again.")
