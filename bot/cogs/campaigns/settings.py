"""/campaign settings."""

from dataclasses import dataclass, replace

from bot.cogs.buttons.campaigns import FunnelRules, KeepHPElsewhere
from bot.cogs.campaigns import words
from bot.cogs.shared import rights
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from rules.core import limits
from rules.core.campaign import Campaign, Settings
from rules.core.refusal import Refusal, Remedy, raise_if
from rules.core.text import bounded, fold, listed
from rules.dying import RULES, require_playable, rule_of, why_hp_is_needed
from rules.dying.table import warn_if_nothing_kills
from rules.games import title
from rules.harm.settling import fatal_ailment, require_may_stand
from rules.parsing.amounts import tidy_rest_hp
from rules.tables.catalog import find_table

GAMES_OWN = "default"


@dataclass(frozen=True, kw_only=True)
class SettingsEdit:
    """None leaves a setting as it is."""

    at_zero: str | None = None
    funnel: bool | None = None
    dc: int | None = None
    injury_table: str | None = None
    fall_feet: int | None = None
    broken_bones: bool | None = None
    rest_hp: str | None = None
    physical_dice: bool | None = None
    strict: bool | None = None
    open_foes: bool | None = None
    track_hp: bool | None = None
    gm_role: str | None = None
    clear_gm_role: bool = False


def show(ctx: Context) -> Reply:
    campaign = ctx.require_campaign()
    lines = [f"{campaign.game.title}, run by {words.gms(campaign)}", f"Played in {words.places(campaign)}", ""]
    said = _said(campaign)
    lines += [f"{markup.bold(name)}: {said[name]}" for name in said if _matters(name, campaign)]
    return Reply(f"Settings of {campaign.name}", lines, private=True)


def change(ctx: Context, wanted: SettingsEdit) -> Reply:
    before = ctx.require_campaign()
    # Manage Server may always name and remove GMs, and the role is one way to.
    only_the_role = wanted == SettingsEdit(gm_role=wanted.gm_role, clear_gm_role=wanted.clear_gm_role)
    if not (only_the_role and ctx.caller.manages_server):
        rights.require_gm(ctx, "change the settings")
    ctx.campaign = after = before.with_settings(_changed(before, wanted))
    if not after.settings.track_hp:
        raise_if(why_hp_is_needed(after.settings))
    elif not before.settings.track_hp:
        _require_everyones_max_hp(after)
        _require_nobody_dies(before, after)
        ctx.put(*(replace(each, hp=each.full_hp) for each in after.characters.values() if each.hp > each.full_hp))
    if after.settings.at_zero != before.settings.at_zero:
        require_may_stand(after, after.characters.values(), Remedy.HEAL)
        _require_nobody_dies(before, after)
    was = _said(before)
    lines = [f"{markup.bold(name)}: {said}" for name, said in _said(after).items() if said != was[name]]
    if not lines:
        return Reply("The settings were already so", ["/campaign settings with no options shows them all."])
    warning = warn_if_nothing_kills(after)
    if warning and (wanted.at_zero or wanted.injury_table):
        lines.append(markup.bold(warning))
    return Reply(f"The settings of {after.name} are changed", lines)


def press_funnel(ctx: Context, _: FunnelRules) -> Reply:
    rights.require_gm(ctx, "change the settings")
    if ctx.campaign.settings.funnel:
        raise Refusal("Funnel rules are on already. /campaign settings funnel:False turns them off.")
    ctx.campaign = replace(ctx.campaign, settings=replace(ctx.campaign.settings, funnel=True))
    lines = [
        "From now on, level 0 characters are dead at 0 HP. Anyone who is down already still gets their check.",
        markup.small("/campaign settings funnel:False turns them off."),
    ]
    return Reply("Funnel rules are on", lines)


def press_elsewhere(ctx: Context, _: KeepHPElsewhere) -> Reply:
    change(ctx, SettingsEdit(track_hp=False))
    lines = [
        "I keep the wounds, and show no HP. A name is enough for /character create.",
        "When someone falls, press Dropped on their card.",
        markup.small("/campaign settings track_hp:True tracks it here again."),
    ]
    return Reply("HP is kept elsewhere", lines)


def _require_everyones_max_hp(campaign: Campaign) -> None:
    lacking = [each.name for each in campaign.characters.values() if each.max_hp is None and each.state != "dead"]
    if lacking:
        names = listed(lacking, most=limits.LISTED)
        raise Refusal(f"To track HP, I need a max_hp for {names}.", Remedy.EDIT_A_CHARACTER)


def _require_nobody_dies(before: Campaign, after: Campaign) -> None:
    for each in after.characters.values():
        ailment = fatal_ailment(each, after.settings)
        if ailment and each.state != "dead" and not fatal_ailment(before.characters[each.id], before.settings):
            raise Refusal(f"With that setting, {each.name} would be dead of {ailment}.", Remedy.EDIT_A_CHARACTER)


def _changed(campaign: Campaign, wanted: SettingsEdit) -> Settings:
    settings = campaign.settings
    for name in ("funnel", "broken_bones", "physical_dice", "strict", "open_foes", "track_hp", "gm_role"):
        if getattr(wanted, name) is not None:
            settings = replace(settings, **{name: getattr(wanted, name)})
    if wanted.clear_gm_role:
        settings = replace(settings, gm_role=None)
    if wanted.at_zero is not None:
        settings = replace(settings, at_zero=_rule_at_zero(campaign, wanted.at_zero))
    if wanted.dc is not None:
        settings = replace(settings, dc=limits.within("dc", wanted.dc, 1, limits.DC))
    if wanted.fall_feet is not None:
        settings = replace(settings, fall_feet=limits.within("fall_feet", wanted.fall_feet, 1, limits.FALL_FEET))
    settings = replace(settings, falls_chosen=settings.falls_chosen or wanted.fall_feet is not None)
    if wanted.injury_table is not None:
        settings = replace(settings, injury_table=_injury_table(campaign, wanted.injury_table))
    if wanted.rest_hp is not None:
        settings = replace(settings, rest_hp=_rest_hp(wanted.rest_hp))
    if wanted.broken_bones and not campaign.game.resolve_score("strength"):
        raise Refusal("A broken bone comes off Strength, which this game lacks. Use /injury add for such wounds.")
    return settings


def _rule_at_zero(campaign: Campaign, name: str) -> str:
    require_playable(RULES[name], campaign.game)
    down = [each for each in campaign.party if each.state == "down"]
    if down and name != campaign.settings.at_zero:
        names = listed((each.name for each in down), most=10)
        raise Refusal(f"The rule at 0 HP cannot change while anyone is down: {names}.", rule_of(down[0]).remedy)
    return name


def _injury_table(campaign: Campaign, typed: str) -> str:
    name, table = find_table(campaign, typed)
    if not table.lasting:
        raise Refusal(
            f"The {name} table changes nobody, so it cannot be the injury table. Use lingering, survival or your own."
        )
    return name


def _rest_hp(typed: str) -> str | None:
    if fold(typed) == GAMES_OWN:
        return None
    return tidy_rest_hp(bounded("An amount", typed, limits.AMOUNT_TEXT))


def _matters(name: str, campaign: Campaign) -> bool:
    """Say whether to show a setting. One that belongs to another game is shown only while it is on."""
    if name == "dc":
        return name in RULES[campaign.settings.at_zero].options
    if name in ("funnel", "broken_bones"):
        return bool(campaign.game.peasant or getattr(campaign.settings, name))
    return True


def _said(campaign: Campaign) -> dict[str, str]:
    settings = campaign.settings
    return {
        "at_zero": f"{settings.at_zero}: {RULES[settings.at_zero].summary}",
        "track_hp": "true: HP is kept here" if settings.track_hp else "false: HP is kept elsewhere",
        "funnel": "true: level 0 characters are dead at 0 HP" if settings.funnel else "false",
        "dc": f"{settings.dc} for a body check",
        "injury_table": settings.injury_table,
        "fall_feet": f"a d6 per {settings.fall_feet} feet",
        "broken_bones": "true: each 6 of a fall breaks a bone" if settings.broken_bones else "false",
        "rest_hp": f"{settings.rest_hp} a day" if settings.rest_hp else f"{GAMES_OWN}: {_own_rest(campaign)} a day",
        "physical_dice": "true: players may enter rolls" if settings.physical_dice else "false: only GMs enter rolls",
        "strict": "true: only GMs heal, edit and roll injuries" if settings.strict else "false: players heal and edit",
        "open_foes": "true: anyone sees and damages foes" if settings.open_foes else "false: foes are secret",
        "gm_role": markup.role(settings.gm_role) if settings.gm_role else "none",
    }


def _own_rest(campaign: Campaign) -> str:
    hp = campaign.game.rest.hp
    return title(hp, campaign.game) if isinstance(hp, str) and hp in campaign.game.scores else str(hp)
