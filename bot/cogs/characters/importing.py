"""/character import."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, replace

from pydantic_core import from_json, to_json

from bot.cogs.buttons.characters import Correct, FillIn
from bot.cogs.characters import joining, words
from bot.cogs.shared import rights, targets
from bot.cogs.shared.results import MOST_CHOICES, Result, apply_and_reply
from bot.engine import refusals
from bot.engine.context import Context, Person
from bot.files.restoring import Export
from bot.files.sheets import PartlyRead, Sheet, drafts_of, holds_monsters, read_characters, to_character
from bot.replies import markup
from bot.replies.reply import MOST_TYPED, Reply, TextInput, open_modal
from bot.replies.words import characters, rolls
from rules.core import limits
from rules.core.character import Character, Role
from rules.core.editing import updated_from, with_role
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import capitalised, fold, key, listed, quoted

_NUMBERS = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")
_MOST_REMARKS = 25
SHEET_HINT = "Give each label its value. HP is like 9, or 5/9 for someone who is hurt."


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    player: Person | None = None
    role: Role | None = None
    only: str | None = None
    count: int | None = None  # of each
    character: str | None = None  # to update, in place of adding anyone


def may_import(ctx: Context, asked: ImportOptions) -> None:
    ctx.require_a_server()
    rights.require_may_give(ctx, asked.player, asked.role)
    if asked.count is not None:
        limits.within("count", asked.count, 1, limits.SHEETS_AT_ONCE)
    if asked.character is not None and asked.count is not None:
        raise Refusal("character updates one, and count adds a pack. Give only one of them.")
    if asked.character is not None:
        rights.require_editor(ctx, targets.pick_one(ctx, asked.character))


def import_characters(ctx: Context, text: str, asked: ImportOptions) -> Reply:
    may_import(ctx, asked)
    is_unsaid = not (asked.role or asked.player or asked.character)
    if ctx.is_gm and is_unsaid and holds_monsters(text, ctx.campaign.game):
        reply = import_characters(ctx, text, replace(asked, role="foe"))
        reply.footnotes.append(markup.small("A stat block comes in as a foe. For anyone else, /undo and give a role."))
        return reply
    untouched = ctx.campaign
    found: list[Sheet] | Export = []
    try:
        found = read_characters(text, ctx.campaign.game, foes=_is_for_foes(ctx, asked))
        return _import(ctx, found, asked)
    except PartlyRead as refusal:
        ctx.campaign = untouched
        ctx.dice.forget()
        sheets = [found[n] for n in _chosen(asked.only, len(found))] if found and isinstance(found, list) else []
        return _offer_to_fill_in(ctx, refusal, drafts_of(sheets, ctx.campaign.game), replace(asked, only=None))


def _is_for_foes(ctx: Context, asked: ImportOptions) -> bool:
    updated = None if asked.character is None else targets.pick_one(ctx, asked.character)
    return (asked.role or (updated.role if updated else None)) == "foe"


def _offer_to_fill_in(ctx: Context, refusal: PartlyRead, draft: str, asked: ImportOptions) -> Reply:
    reply = refusals.refused(refusal, ctx)
    if len(draft) <= MOST_TYPED:
        reply.draft = to_json([draft, asked]).decode()
        reply.buttons = [FillIn(ctx.invocation.draft_id).spec("Fill in the rest", style="main")]
    return reply


async def press_fill_in(ctx: Context, button: FillIn) -> Reply:
    saved = await ctx.reader.draft(button.draft)
    if saved is None:
        raise Refusal("What I read of that sheet is no longer kept. Use /character import again.")
    draft, options = from_json(saved)
    asked = ImportOptions(**options | {"player": options["player"] and Person(**options["player"])})
    if button.modal_text is None:
        return open_modal("Fill in the rest", TextInput("Their sheet", SHEET_HINT, long=True, default=draft))
    return await ctx.run(import_characters, ctx, button.modal_text, asked)


def _import(ctx: Context, found: list[Sheet] | Export, asked: ImportOptions) -> Reply:
    begun, foe = joining.ensure_campaign(ctx), _is_for_foes(ctx, asked)
    if isinstance(found, Export):
        _require_this_game(found.game, ctx.campaign.game)
        chosen = [found.characters[n] for n in _chosen(asked.only, len(found.characters))]
        packs = [
            [replace(each.later(ctx.now - found.clock), game=ctx.campaign.game)] * (asked.count or 1) for each in chosen
        ]
        sheets = []
    else:
        sheets = [found[n] for n in _chosen(asked.only, len(found))]
        packs = [_pack_of(ctx, sheet, asked, foe) for sheet in sheets]
    arrivals = [each for pack in packs for each in pack]
    if asked.count is not None:
        reply = _add_packs(ctx, arrivals, asked)
    elif asked.character is None:
        reply = _add(ctx, _numbered(ctx, packs), asked)
    else:
        reply = _update(ctx, arrivals, sheets, asked)
    if ctx.dice.log:
        reply.lines.append(markup.small(f"Rolled {rolls.dice(ctx.dice.log[:100])}"))
    remarks = [
        f"{sheet.name} · {remark}" if sheet.name and len(sheets) > 1 else remark
        for sheet in sheets
        for remark in dict.fromkeys(sheet.remarks)
    ]
    reply.lines += remarks[:_MOST_REMARKS]
    if len(remarks) > _MOST_REMARKS:
        reply.lines.append(f"And {len(remarks) - _MOST_REMARKS:,} more lines were not understood.")
    if not asked.character:
        reply.lines += _assumptions([(sheet, pack[0]) for sheet, pack in zip(sheets, packs, strict=False)], foe)
    if sheets:
        _offer_to_correct(ctx, reply)
    reply.footnotes += begun
    return reply


def _pack_of(ctx: Context, sheet: Sheet, asked: ImportOptions, foe: bool) -> list[Character]:
    """Make as many as the command asks for, else as many foes as the sheet says. Hit dice are rolled for each."""
    count = asked.count or 1
    if sheet.count is not None and asked.count is None and asked.character is None:
        if foe:
            count = limits.within(
                f"The count of {quoted(sheet.name or 'a pack')}", sheet.count, 1, limits.SHEETS_AT_ONCE
            )
        else:
            sheet.remarks.append(f"The sheet says that there are {sheet.count}. For a pack, add count:{sheet.count}.")
    return [to_character(each, ctx.campaign, ctx.dice, foe=foe) for each in sheet.each_of(count)]


def _numbered(ctx: Context, packs: list[list[Character]]) -> list[Character]:
    """Number the foes of each pack, counting on through packs of one name."""
    by_name: dict[str, list[Character]] = {}
    for pack in (each for each in packs if len(each) > 1):
        by_name.setdefault(key(pack[0].name), []).extend(replace(each, role="foe") for each in pack)
    numbered = {name: iter(joining.as_a_pack(ctx, foes[0].name or "Foe", foes)) for name, foes in by_name.items()}
    return [next(numbered[key(each.name)]) if len(pack) > 1 else each for pack in packs for each in pack]


def _assumptions(read: list[tuple[Sheet, Character]], foe: bool) -> list[str]:
    """Say what the sheets left out, and of whom."""
    whose: dict[str, list[str]] = {}
    for number, (sheet, character) in enumerate(read, 1):
        if missing := _left_out_of_a_foe(sheet, character.game) if foe else _left_out(sheet, character):
            whose.setdefault(listed(missing), []).append(character.name or f"sheet {number}")
    if len(read) == 1:
        return [f"I found {missing}." for missing in whose]
    return [f"For {listed(names, most=10)}, I found {missing}." for missing, names in whose.items()]


def _left_out(sheet: Sheet, character: Character) -> list[str]:
    missing = []
    if character.game.classes and character.level and not character.class_name:
        missing.append("no class")
    if character.game.classes and sheet.level is None:
        missing.append(f"no level, so took {character.level}")
    return missing


def _left_out_of_a_foe(sheet: Sheet, game: Game) -> list[str]:
    unread = [each for each in game.abilities if each.name not in sheet.scores]
    if not unread or not (sheet.shows_scores or len(unread) < len(game.abilities)):
        return []
    defaults = dict.fromkeys(str(each.default) for each in unread)
    return [f"no number for {listed((each.title for each in unread), 'or')}, so took {listed(defaults)}"]


def _offer_to_correct(ctx: Context, reply: Reply) -> None:
    read = [each for id, each in ctx.campaign.characters.items() if each != ctx.before.characters.get(id)]
    if len(read) == 1:
        reply.buttons.append(Correct().spec("Correct it", read[0]))
    else:
        reply.buttons += [replace(Correct().spec(each.name, each), in_menu=True) for each in read[:MOST_CHOICES]]
        reply.menu = "Correct it"


def _add(ctx: Context, arrivals: list[Character], asked: ImportOptions) -> Reply:
    ctx.campaign.require_room_for_more_effects(sum(len(each.effects) for each in arrivals))
    by_origin = {each.origin: each for each in ctx.campaign.characters.values()}
    by_name = ctx.campaign.taken_names()
    taken = {*by_name, *(key(each.name) for each in arrivals)}
    arrived: set[str] = set()
    copies: Counter[str] = Counter()
    newcomers: list[Character] = []
    nameless, skipped = [], []
    for arrival in arrivals:
        digest = _digest(arrival)
        copies[digest] += 1
        origin = f"{digest}-{copies[digest]}"  # twins in one file are two people
        name = arrival.name
        is_taken = key(name) in by_name or key(name) in arrived
        if asked.role == "foe":  # the same stat line serves for a whole pack
            nameless += [] if name else [len(newcomers)]
            name = next(joining.free_names(taken, name or "Foe")) if is_taken or not name else name
        elif origin in by_origin:
            skipped.append(f"Skipped {ctx.add_subject(by_origin[origin]).name}: that sheet was imported before.")
            continue
        elif is_taken:
            skipped.append(f"Skipped {name}: that name is already taken here.")
            _note_namesake(ctx, by_name.get(key(name)))
            continue
        elif not name:
            nameless.append(len(newcomers))
            name = next(joining.free_names(taken, arrival.occupation or arrival.class_name or "Adventurer"))
        arrived.add(key(name))
        named = replace(arrival, name=ctx.campaign.allowed_name(name), origin=arrival.origin or origin)
        newcomers.append(joining.assign_player(ctx, named, asked.player, asked.role))
    if not newcomers:
        way = "To update a character from a sheet, name them in the character option."
        raise Refusal(" ".join([*skipped[:_MOST_REMARKS], way]))
    reply = joining.add_and_introduce(ctx, newcomers, nameless)
    reply.lines += skipped
    return reply


def _add_packs(ctx: Context, arrivals: list[Character], asked: ImportOptions) -> Reply:
    ctx.campaign.require_room_for_more_effects(sum(len(each.effects) for each in arrivals))
    packs: dict[str, list[Character]] = {}
    for arrival in arrivals:
        name = arrival.name or capitalised(arrival.occupation or arrival.class_name or asked.role or "adventurer")
        packs.setdefault(key(name), []).append(
            joining.assign_player(ctx, replace(arrival, name=name), asked.player, asked.role)
        )
    return joining.add_and_introduce(
        ctx, [each for pack in packs.values() for each in joining.as_a_pack(ctx, pack[0].name, pack)], []
    )


def _note_namesake(ctx: Context, id: int | None) -> None:
    if id and id in ctx.campaign.characters:
        ctx.add_subject(ctx.campaign.characters[id])


def _update(ctx: Context, arrivals: list[Character], sheets: list[Sheet], asked: ImportOptions) -> Reply:
    before = targets.pick_one(ctx, asked.character)
    if len(arrivals) > 1:
        raise Refusal(f"That holds {len(arrivals)} sheets, and {before.name} needs one. Pick it, like only:2.")
    (newer,) = arrivals
    if sheets:
        newer = _filled_from(before, newer, sheets[0])
    after = updated_from(before, newer)
    if asked.role:
        rights.require_may_send_away(ctx, before, asked.role)
        after = ctx.add_subject(with_role(after, asked.role, ctx.now))
    if asked.player:
        after = replace(after, player=ctx.remember_person(asked.player), player_name=None)
    lines = words.edits(before, after) or ["The sheet says nothing new."]
    has_lost_as_much = after.counts_hp and after.full_hp - after.hp == before.full_hp - before.hp
    kept = "Their wounds, and the HP that they have lost, stay." if has_lost_as_much else "Their wounds stay."
    return apply_and_reply(ctx, [Result(after, "is updated", [*lines, characters.status(after)], [kept])], "", "plain")


def _filled_from(old: Character, newer: Character, sheet: Sheet) -> Character:
    """Keep the old character's value for whatever the newer sheet leaves out."""
    has_class = sheet.class_name or sheet.generated or fold(sheet.race or "") in old.game.classes
    return replace(
        newer,
        base={name: value if name in sheet.scores else old.base[name] for name, value in newer.base.items()},
        defenses=old.defenses if sheet.defenses is None else newer.defenses,
        class_name=newer.class_name if has_class else old.class_name,
        level=max(old.level, newer.level) if sheet.level is None else newer.level,
    )


def _chosen(only: str | None, total: int) -> list[int]:
    """Turn `1-4, 9` into positions in the file."""
    if not total:
        raise Refusal("That export holds no characters. To restore its settings, use /campaign import.")
    if only is None and total > limits.SHEETS_AT_ONCE:
        raise Refusal(
            f"That file holds {total} sheets. Over {limits.SHEETS_AT_ONCE} need the only option, like only:1-4, 9."
        )
    if only is None:
        return list(range(total))
    chosen: dict[int, None] = {}
    for piece in dict.fromkeys(re.split("[ ,;]+", re.sub(" ?(?:-|to) ?", "-", fold(only)).strip(",; "))):
        numbers = _NUMBERS.fullmatch(piece)
        if not numbers:
            raise Refusal(f"I cannot read {quoted(only)} as sheet numbers. Write them like 1-4, 9.")
        first = limits.within("A sheet number", int(numbers[1]), 1, total)
        last = limits.within("The end of a range of sheets", int(numbers[2] or first), first, total)
        chosen |= dict.fromkeys(range(first - 1, last))
    return list(chosen)


def _require_this_game(theirs: Game, ours: Game) -> None:
    if theirs.name != ours.name or _ranges(theirs) != _ranges(ours):
        raise Refusal(
            f"That character is of another game ({theirs.title}), with scores that this campaign cannot keep. "
            f"Use /campaign start ruleset:{theirs.name} where there are no characters yet."
        )


def _ranges(game: Game) -> dict[str, tuple[int, int]]:
    return {name: (score.lowest, score.highest) for name, score in game.scores.items()}


def _digest(c: Character) -> str:
    """Hash what was read of a sheet, so that the same sheet saved another way is still recognised."""
    facts = (key(c.name), key(c.occupation or ""), c.class_name, c.level, c.max_hp, sorted(c.base.items()))
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
