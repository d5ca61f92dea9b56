"""From a finished action's context to the change to commit, and the last touches to its reply."""

import time
from dataclasses import replace

from bot.engine import capacity
from bot.engine.context import Caller, Context
from bot.engine.news import news_of
from bot.engine.reminders import remind_of_vows
from bot.replies import markup
from bot.replies.reply import ButtonSpec, Reply
from bot.replies.words.characters import Status, describe_fates, settling
from bot.store.entries import Entry, Subject
from bot.store.store import CampaignChange
from rules.core import foes
from rules.core.campaign import Campaign, Member
from rules.core.character import Character
from rules.core.defaults import note_defaults
from rules.core.snapshot import Snapshot, replaced
from rules.core.text import listed
from rules.harm.settling import scores_relied_on

_LONGEST_RECORD = 250_000  # characters of a reply, which is room for every die that a command can roll
_LONGEST_REPLY = 2_500_000  # and for the label of every effect in a campaign


def build_change(ctx: Context, reply: Reply) -> CampaignChange | None:
    """Work out what to commit, with its history entry. Return None if nothing was changed or rolled."""
    before, after = ctx.before, foes.restore_foes(ctx.campaign)
    if ctx.dice.unused:
        unused = markup.small(f"Entered but not used: {', '.join(map(str, ctx.dice.unused))}.")
        if ctx.is_gm and after.clock != before.clock:  # how many are left would show whether a secret foe took any
            reply.tell_gm([unused])
        else:
            reply.add_line(unused)
    eventful = after != before or bool(ctx.dice.log) or ctx.undoes is not None
    if not eventful or not (before.id or after.id):
        remind_of_vows(ctx, after, Snapshot(), reply)
        finalize_reply(ctx, reply)
        return None
    ctx.require_a_server()

    size = 0
    if after.id:
        after, size = capacity.enforce_limits(ctx, after, reply)
        after = _settled(ctx, after, reply)
    for (score, default), names in ctx.dice.defaults.items():
        reply.add_line(markup.small(f"{listed(names, most=3)}: no {score} was given, so it counts as {default}."))
    snapshot = Snapshot.of_changes(before, after) if after.id else Snapshot()
    subjects = _subjects(ctx, after, snapshot)
    if after.id:
        ctx.campaign = after = _with_everyone(after.after_entry(ctx.invocation.id), ctx.caller, subjects)
    if ctx.undoes is None:
        reply.pings = _players_of_the_fallen(ctx, snapshot) | reply.pings
    entry = Entry(
        id=ctx.invocation.id,
        number=before.revision + 1,
        nonce=after.nonce,
        person=ctx.caller.id,
        command=ctx.invocation.command,
        at=time.time(),
        clock=after.clock,
        secret=ctx.secret or _changed_only_foes(ctx, snapshot, subjects),
        title=reply.title,
        lines=_record(reply),
        dice=ctx.redoes or ctx.dice.log,
        subjects=subjects,
        before=snapshot or None,
        undoes=ctx.undoes,
    )
    change = CampaignChange.of(before, after, entry, size)
    remind_of_vows(ctx, after, snapshot, reply)
    finalize_reply(ctx, reply)
    return change


def _settled(ctx: Context, after: Campaign, reply: Reply) -> Campaign:
    """Pass every changed character through the one gate, and add to the reply what that did."""
    for id in replaced(ctx.before.characters, after.characters):
        if id not in after.characters:
            continue
        if not ctx.is_for_the_gm(after.characters[id]):
            _say_what_is_unknown(ctx, after.characters[id], reply)
        settled = ctx.settle(after.characters[id])
        if settled.character is after.characters[id]:
            continue
        after = after.with_characters(settled.character)
        if ctx.is_for_the_gm(settled.character):
            reply.tell_gm(settling(settled))
        else:
            for line in settling(settled):
                reply.add_line(line)
    return after


def _say_what_is_unknown(ctx: Context, changed: Character, reply: Reply) -> None:
    was, settings = ctx.before.characters.get(changed.id), ctx.campaign.settings
    if changed.not_given:
        note_defaults(changed, ctx.dice, *scores_relied_on(was, changed, settings))
    is_news = was is None or was.max_hp is not None or was.state == "dead"
    if settings.track_hp and changed.max_hp is None and changed.state != "dead" and is_news:
        reply.add_line(f"I track no HP for {changed.name} until /character edit gives a max_hp.")


def finalize_reply(ctx: Context, reply: Reply) -> None:
    """Settle who sees the reply, and tie its buttons to this moment of this campaign."""
    campaign = ctx.campaign
    reply.lines = _within(_LONGEST_REPLY, reply.lines) + reply.footnotes
    if ctx.secret and reply.tone != "refusal":
        reply.private = True
        reply.lines.append(markup.small("Secret: only GMs see this."))
    if not ctx.is_gm:
        reply.gm_part = None
    if reply.private:
        reply.pings = {}
    reply.campaign = campaign.id
    reply.revision = campaign.revision
    reply.for_a_gm = ctx.is_gm
    reply.people = with_caller(campaign, ctx.caller).named_people
    reply.buttons = [_stamp(spec, campaign, ctx.secret) for spec in reply.buttons]
    if reply.submits:
        reply.submits = _stamp(reply.submits, campaign, ctx.secret)
    if part := reply.gm_part:
        part.lines = _within(_LONGEST_REPLY, part.lines)
        part.buttons = [_stamp(spec, campaign, secret=True) for spec in part.buttons]


def _record(reply: Reply) -> list[str]:
    """List the lines that the history keeps of a reply, and of its part for the GM."""
    lines = _within(_LONGEST_RECORD, reply.in_full or reply.lines)
    if part := reply.gm_part:
        lines += map(
            markup.for_gms, ["", markup.bold(part.title), *_within(_LONGEST_RECORD, part.in_full or part.lines)]
        )
    return lines


def _stamp(spec: ButtonSpec, campaign: Campaign, secret: bool) -> ButtonSpec:
    old = spec.custom_id
    if old.campaign:
        return spec
    custom_id = replace(old, campaign=campaign.id, revision=campaign.revision, nonce=campaign.nonce, secret=secret)
    return replace(spec, custom_id=custom_id)


def has_new_name(ctx: Context) -> bool:
    """Say whether the caller's display name differs from the one that the campaign has saved."""
    known = ctx.before.people.get(ctx.caller.id)
    return known is not None and not ctx.is_outside_servers and known != Member(ctx.caller.name, took_part=True)


def with_caller(campaign: Campaign, caller: Caller) -> Campaign:
    member = Member(caller.name, took_part=True)
    if campaign.people.get(caller.id) == member:
        return campaign
    return replace(campaign, people={**campaign.people, caller.id: member})


def _with_everyone(campaign: Campaign, caller: Caller, subjects: dict[int, Subject]) -> Campaign:
    """Add everyone that the campaign refers to to its people, which is how /forgetme finds it."""
    named = {*campaign.gms, *(subject.player for subject in subjects.values() if subject.player)}
    unknown = named - campaign.people.keys()
    if unknown:
        campaign = replace(campaign, people={**campaign.people, **dict.fromkeys(unknown, Member())})
    return with_caller(campaign, caller)


def _subjects(ctx: Context, after: Campaign, snapshot: Snapshot) -> dict[int, Subject]:
    subjects = {id: Subject(player) for id, player in ctx.subjects.items()}
    for id in snapshot.characters:
        old, new = ctx.before.characters.get(id), after.characters.get(id)
        character = new or old
        assert character
        if character.role == "foe":
            subjects[id] = Subject(character.player, shown=id in ctx.subjects or after.settings.open_foes)
        else:
            subjects[id] = Subject(character.player, news=news_of(old, new) if old and new else None)
    return subjects


def _changed_only_foes(ctx: Context, snapshot: Snapshot, subjects: dict[int, Subject]) -> bool:
    """Return True for an entry that would not exist but for a secret foe, and so would give that foe away."""
    is_public = bool(ctx.dice.log or snapshot.objects) or snapshot.clock is not None
    return bool(snapshot.characters) and not is_public and not any(subjects[id].shown for id in snapshot.characters)


def _players_of_the_fallen(ctx: Context, snapshot: Snapshot) -> dict[str, str]:
    fallen: dict[str, list[Character]] = {}
    for id in snapshot.characters:
        old, new = ctx.before.characters.get(id), ctx.campaign.characters.get(id)
        if old is None or new is None or new.role == "foe":
            continue
        fell = new.state not in ("alive", old.state) and old.state != "dead"
        if fell and new.player and new.player != ctx.caller.id:
            fallen.setdefault(new.player, []).append(new)
    return {player: describe_fates(theirs) for player, theirs in fallen.items()}


def _within(room: int, lines: list[str]) -> list[str]:
    lines = [line for line in lines if line or not isinstance(line, Status)]  # of someone with no HP and no condition
    for position, line in enumerate(lines):
        room -= len(line)
        if room < 0:
            return [*lines[:position], markup.small("The rest of this reply was too long to keep.")]
    return list(lines)
