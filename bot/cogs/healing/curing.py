"""/heal cure, and the menus that end a wound."""

from bot.cogs.buttons.healing import CureWound, WhichHaveHealed
from bot.cogs.shared import effect_names, next_steps, rights, suggesters, targets
from bot.cogs.shared.results import Result, apply_and_reply
from bot.engine.context import Context
from bot.engine.suggestions import Autocomplete, Suggestion, matching
from bot.replies.reply import Reply
from bot.replies.words import characters, effects
from rules.core import limits
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.effects import Effect
from rules.core.game import Cure
from rules.core.names import cure_key, starts
from rules.core.refusal import Question, Refusal, Remedy, raise_if
from rules.core.text import key, listed, quoted, shortened
from rules.harm.cures import Treatment, cures_known, cures_of, treatments
from rules.harm.hit_points import why_not_killed

_MOST_ADVISED = 6
_LONGEST_CHOICE = 100


def cure(ctx: Context, named: list[Character], typed: str) -> Reply:
    patients, skipped = targets.skip_refused(ctx, named, lambda patient: _why_not_cured(ctx, patient, typed))
    results = [_cured(ctx, patient, _chosen(ctx, patient, _choices(ctx, patient, typed))) for patient in patients]
    return apply_and_reply(ctx, results, "are cured", "good", *skipped)


def _why_not_cured(ctx: Context, patient: Character, typed: str) -> Refusal | None:
    try:
        _choices(ctx, patient, typed)
    except Refusal as refusal:
        return refusal
    return None


def _choices(ctx: Context, patient: Character, typed: str) -> list[Treatment]:
    """Read a cure's whole name, else a wound, else the start of a cure's name."""
    raise_if(why_not_killed(patient))
    known = cures_known(patient)
    names = [name for name in known if cure_key(name) == cure_key(typed)]
    if not names and effect_names.names_one(patient, typed):
        return [_by_any_means(ctx, patient, effect_names.find(patient, typed))]
    names = names or [name for name in known if key(typed) and starts(typed, name)]
    if not names:
        raise Refusal(f"{patient.name} has no effect or cure called {quoted(typed)}. {_what_would_work(patient)}")
    return _treatments(ctx, patient, names)


def _treatments(ctx: Context, patient: Character, names: list[str]) -> list[Treatment]:
    known = cures_known(patient)
    found = [each for name in names for each in treatments(patient, name, known[name], by_a_gm=ctx.is_gm)]
    if found:
        return found
    if any(treatments(patient, name, known[name], by_a_gm=True) for name in names):
        rights.require_gm(ctx, "cure what is permanent")
    cure = quoted(listed(names, "or", most=limits.CURES_AN_EFFECT))
    raise Refusal(f"{cure} cures nothing that {patient.name} has. {_what_would_work(patient)}")


def _by_any_means(ctx: Context, patient: Character, effect: Effect) -> Treatment:
    if effect.permanent:
        if cures := effects.cures(effect, patient.game):
            raise Refusal(f"{effect.label} is permanent, and is cured only by {cures}. Give that as the cure.")
        raise Refusal(f"{effect.label} is permanent, and no cure reaches it.", Remedy.REMOVE_AN_EFFECT)
    if effect.until == "never":
        rights.require_gm(ctx, f"end {effect.label}")
    return Treatment("", None, (effect,), patient.without_effect(effect))


def _what_would_work(patient: Character) -> str:
    ways = []
    for number, effect in enumerate(effects.numbered(patient), 1):
        cures = effects.cures(effect, patient.game)
        if cures or not effect.permanent:
            ways.append(f"for {effects.without_colons(effect.label)}, {cures or f'its number, {number}'}")
    ways += [f"for a level of {each.name}, {each.name}" for each in patient.game.tracks if patient.base[each.name]]
    return f"What would work: {'; '.join(ways[:_MOST_ADVISED])}." if ways else "Nothing of theirs needs a cure."


def _chosen(ctx: Context, patient: Character, choices: list[Treatment]) -> Treatment:
    """Return the only choice, or the one that the caller has picked. Otherwise ask."""
    are_several_cures = len({each.cure for each in choices}) > 1
    numbers = {effect.id: number for number, effect in enumerate(effects.numbered(patient), 1)}
    by_label = {}
    for each in choices:
        number = f"{numbers[each.effects[0].id]} · " if len(each.effects) == 1 else ""
        cure = f"{each.cure}: " if are_several_cures else ""
        by_label[shortened(f"{number}{cure}{_what_it_ends(each)}", _LONGEST_CHOICE)] = each
    topic = f"cure {patient.id}"
    answer = ctx.invocation.answers.get(topic)
    if answer is not None and answer not in by_label:
        raise Refusal(f"{patient.name}'s wounds have changed since. Give the command again.")
    if answer is None and len(by_label) > 1:
        detail = f"One use cures {patient.name} of one of these. Nothing has changed yet."
        raise Question("Cure which?", detail, topic, by_label, in_menu=True)
    return choices[0] if answer is None else by_label[answer]


def _what_it_ends(treatment: Treatment) -> str:
    """Say `Broken jaw`, or where that is not all of it, `poisoned (Venom)`."""
    game, ailment = treatment.after.game, treatment.ailment
    labels = listed((effects.without_colons(each.label) for each in treatment.effects), most=3)
    if ailment in [track.name for track in game.tracks]:
        return f"a level of {ailment}"
    if ailment is None or not any(treatment.after.effect(each.id) for each in treatment.effects):
        return labels
    if ailment in game.every_condition:
        return f"being {effects.condition(ailment)} ({labels})"
    return f"lowered {effects.ailment(ailment, game)} ({labels})"


def _cured(ctx: Context, patient: Character, treatment: Treatment) -> Result:
    after = treatment.after
    by = f", by {treatment.cure}" if treatment.cure and treatment.cure != treatment.ailment else ""
    lines = [
        f"Still there: {effects.headed(new, ctx.now, after)}" for _, new in effects_between(patient, after).changed
    ]
    lines += [*characters.score_changes(patient, after), characters.status(after)]
    return Result(after, f"is cured of {_what_it_ends(treatment)}{by}", lines)


def press_cure(ctx: Context, button: CureWound) -> Reply:
    patient = button.character(ctx)
    rights.require_gm_if_strict(ctx, "heal")
    raise_if(why_not_killed(patient))
    id, _, name = (button.modal_text or "").partition(" ")
    effect = effect_names.still_held(patient, int(id))
    if not name:
        treatment = _by_any_means(ctx, patient, effect)
    elif cures_of(effect, patient.game).get(name) == []:
        if effect.until == "never":
            rights.require_gm(ctx, "cure what is permanent")
        alone = Treatment(name, None, (effect,), patient.without_effect(effect))
        found = treatments(patient, name, patient.game.cures.get(name, Cure()), by_a_gm=ctx.is_gm)
        treatment = next((each for each in found if not each.after.effect(effect.id)), alone)
    else:
        raise Refusal(f"{quoted(name)} no longer cures {effect.label}.", Remedy.SEE_THE_WOUNDS)
    return apply_and_reply(ctx, [_cured(ctx, patient, treatment)], "", "good")


def press_healed(ctx: Context, button: WhichHaveHealed) -> Reply:
    rights.require_gm(ctx, "say which wounds have healed")
    picked, results = (button.modal_text or "").split(), []
    for before in ctx.campaign.characters.values():
        healed = [effect for value, effect in next_steps.awaiting_a_cure(before).items() if value in picked]
        if healed:
            after = ctx.add_subject(before)
            for effect in healed:
                after = after.without_effect(effect)
            lines = [*characters.score_changes(before, after), characters.status(after)]
            results.append(Result(after, f"is healed of {listed((each.label for each in healed), most=5)}", lines))
    if not results:
        raise Refusal("Those have ended already, or were changed.", Remedy.SEE_THE_WOUNDS)
    return apply_and_reply(ctx, results, "are healed", "good")


def suggest(ctx: Context, request: Autocomplete) -> list[Suggestion]:
    """Suggest the patient's wounds, and then the cures that would do something for them."""
    patient = targets.pick_one(ctx, request.options.get("character") or None)
    useful = [name for name, cure in cures_known(patient).items() if treatments(patient, name, cure, by_a_gm=ctx.is_gm)]
    return [*suggesters.held_effects(ctx, request), *matching(request, useful)]
