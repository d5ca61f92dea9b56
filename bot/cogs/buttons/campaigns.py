from dataclasses import dataclass

from bot.engine.buttons import Button
from bot.engine.context import Context
from rules.core.refusal import Refusal


class _WhileVacant(Button):
    async def require_fresh(self, ctx: Context) -> None:
        await super().require_fresh(ctx)
        if ctx.campaign.has_gm:
            raise Refusal("That is settled: this campaign has a GM. They can add another with /campaign gm.")


class AskToBeGM(_WhileVacant):
    verb = "ask"


@dataclass(frozen=True)
class MakeGM(_WhileVacant):
    verb = "gm"
    person: str


class DeleteCampaign(Button):
    verb = "delete"

    async def require_fresh(self, ctx: Context) -> None:
        await super().require_fresh(ctx)
        if ctx.is_gm and ctx.campaign.revision != self.custom_id.revision:
            raise Refusal("The campaign has moved on since that export. Run /campaign delete again for a fresh one.")


class FunnelRules(Button):
    verb = "funnel"


class KeepHPElsewhere(Button):
    verb = "elsewhere"
