"""/campaign start and gm, and asking to be made GM."""

from dataclasses import replace

from bot.cogs.buttons.campaigns import AskToBeGM, MakeGM
from bot.cogs.campaigns import words
from bot.cogs.shared import next_steps, rights
from bot.engine import refusals
from bot.engine.context import Context, Person
from bot.replies import markup
from bot.replies.reply import Reply
from rules.core.campaign import Campaign, Member
from rules.core.game import Game
from rules.core.names import as_name
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.dying import RULES, why_hp_is_needed
from rules.games import GAMES, game_of, named_scores
from rules.parsing.score_names import parse_score_names
from rules.tables.schema import require_known_words


def start(ctx: Context, name: str | None, ruleset: str | None, scores: str | None) -> Reply:
    old = ctx.campaign
    borrowed_here = ctx.place.channel not in old.places
    another_game = not old.is_empty and ruleset not in (None, old.game.name)
    if not old.id or (borrowed_here and (old.has_gm or another_game)):
        ctx.begin_campaign()
    elif not ctx.is_gm and old.has_gm:
        raise Refusal("This campaign has a GM. They, or someone with Manage Server, can add you with /campaign gm.")
    elif not ctx.is_gm and not rights.may_become_gm(ctx):
        return _offer_to_ask(ctx)

    campaign = _playing(ctx.campaign, _game(ctx.campaign.game, ruleset, scores))
    ctx.campaign = campaign = replace(
        campaign, name=campaign.name if name is None else as_name(name), gms=campaign.gms | {ctx.caller.id}
    )
    lines = [f"{campaign.game.title}, run by {words.gms(campaign)}."]
    if campaign.game.gm_names_scores:
        lines.append(f"Scores: {listed(named_scores(campaign.game) or ['none, only HP'])}.")
        for score in campaign.game.abilities:
            if score.name in ("armor", "armour"):
                lines.append(f"{score.title} soaks nothing. To take it off damage, type {score.title} soaks.")
    lines.append(f"At 0 HP: {RULES[campaign.settings.at_zero].summary}. /campaign settings changes that.")
    if old.id and old.id != campaign.id:
        lines.append(f"This thread no longer uses {old.name}. /campaign delete here goes back to it.")
    if not campaign.party:
        lines.append("Players join with /character create or /character import. /help shows the rest.")
    if old.id == campaign.id and campaign.settings.track_hp and not old.settings.track_hp:
        lines.append("That rule needs HP, so it is now tracked here.")
    title = f"{campaign.name} {'is in your hands' if campaign.id == old.id else 'begins'}"
    return Reply(title, lines, "good", next_steps.for_hp_elsewhere(campaign))


def _game(current: Game, ruleset: str | None, scores: str | None) -> Game:
    if scores is None:
        return current if ruleset in (None, current.name) else game_of(ruleset or current.name)
    game = GAMES[ruleset or current.name]
    if not game.gm_names_scores:
        open_games = listed((f"ruleset:{name}" for name, each in GAMES.items() if each.gm_names_scores), "or")
        raise Refusal(f"{game.title} has its own scores. To name yours, add {open_games}.")
    return game_of(game.name, parse_score_names(scores))


def _playing(campaign: Campaign, game: Game) -> Campaign:
    if (game.name, game.scores) == (campaign.game.name, campaign.game.scores):
        return campaign
    if not campaign.is_empty:
        raise Refusal(
            "The ruleset and its scores can change only while there are no characters. "
            "Start the new game in another channel or thread, or use /campaign delete first."
        )
    for name, table in campaign.tables.items():
        try:
            require_known_words(table, game)
        except Refusal as refusal:
            raise Refusal(f"The {name} table would not work in that game. {refusal} See /table edit.") from None
    campaign = campaign.with_game(game)
    if why_hp_is_needed(campaign.settings):
        return campaign.with_settings(replace(campaign.settings, track_hp=True))
    return campaign


def _may_name_the_first_gm(campaign: Campaign) -> list[str]:
    """List who may name the first GM: whoever began the campaign, or once they are forgotten, any player."""
    if campaign.founder:
        return [campaign.founder]
    return list(dict.fromkeys(each.player for each in campaign.characters.values() if each.player))


def _offer_to_ask(ctx: Context) -> Reply:
    cause = f"Other people's characters are here, so you cannot make yourself GM. {rights.WAY_TO_A_FIRST_GM}"
    reply = refusals.refused(Refusal(cause))
    for person in _may_name_the_first_gm(ctx.campaign)[:1]:
        name = ctx.campaign.people.get(person, Member()).name or "the first player"
        reply.buttons = [AskToBeGM().spec(f"Ask {name}", style="main")]
    return reply


def ask_to_be_gm(ctx: Context, _: AskToBeGM) -> Reply:
    asker = ctx.caller
    ctx.remember_person(Person(asker.id, asker.name))
    lines = [f"{markup.person(asker.id)} would like to run {ctx.campaign.name}, which has no GM."]
    make = MakeGM(asker.id).spec(f"Make {asker.name or 'them'} the GM", style="main")
    pings = dict.fromkeys(_may_name_the_first_gm(ctx.campaign)[:1], "A GM has arrived")
    return Reply("A GM has arrived", lines, buttons=[make], pings=pings)


def make_gm(ctx: Context, button: MakeGM) -> Reply:
    if not ctx.caller.manages_server and ctx.caller.id not in _may_name_the_first_gm(ctx.campaign):
        raise Refusal("That is for whoever began the campaign to answer, or someone with Manage Server.")
    reply = _set_gm(ctx, button.person, remove=False)
    reply.lines.append(
        f"The game is {ctx.campaign.game.title}. /campaign start renames it, and changes the ruleset "
        "where there are no characters."
    )
    reply.clears_buttons = True
    return reply


def gm(ctx: Context, member: Person, remove: bool) -> Reply:
    campaign = ctx.require_campaign()
    names_the_first = not campaign.has_gm and ctx.caller.id in _may_name_the_first_gm(campaign)
    if not (ctx.caller.manages_server or names_the_first):
        rights.require_gm(ctx, "name or remove GMs, or someone with Manage Server")
    if remove and member.id not in campaign.gms:
        raise Refusal("They are not named as a GM here. /campaign settings shows who is, and the GM role.")
    return _set_gm(ctx, ctx.remember_person(member), remove)


def _set_gm(ctx: Context, person: str, remove: bool) -> Reply:
    campaign = ctx.campaign
    ctx.campaign = campaign = replace(campaign, gms=campaign.gms - {person} if remove else campaign.gms | {person})
    lines = [f"{markup.person(person)} is {'no longer' if remove else 'now'} a GM.", f"Run by {words.gms(campaign)}."]
    return Reply(f"{campaign.name} {'loses' if remove else 'gains'} a GM", lines)
