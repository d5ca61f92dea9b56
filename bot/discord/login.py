"""Logging in to Discord, the link that invites the bot, and why a login failed."""

import asyncio
import ssl

import aiohttp
import discord
import truststore

from rules.core.refusal import Refusal

PERMISSIONS = discord.Permissions(view_channel=True, attach_files=True)
CONNECTION_ERRORS = (discord.DiscordException, aiohttp.ClientError, OSError)
_AUTHENTICATION_FAILED = 4004
_SECONDS_TO_LOG_IN = 20

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice


def invite_link(application: discord.AppInfo) -> str:
    return discord.utils.oauth_url(application.id, permissions=PERMISSIONS)


def is_a_wrong_token(error: Exception) -> bool:
    closed_on_us = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    return closed_on_us or isinstance(error, discord.LoginFailure)


def trusting_connector() -> aiohttp.TCPConnector:
    """Trust the certificates that the system does. Python from python.org has none of its own on a Mac."""
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


def cause_and_advice(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"its certificate was not accepted ({error.certificate_error}). "
            "Check this computer's date, and any proxy or antivirus that inspects HTTPS."
        )
    return f"{str(error) or 'it did not answer'}. Check the network, and try again."


async def try_token(token: str) -> discord.AppInfo:
    """Log in without going online, and return the application that the token is for."""
    client = discord.Client(intents=discord.Intents(guilds=True), connector=trusting_connector())
    try:
        async with asyncio.timeout(_SECONDS_TO_LOG_IN), client:
            await client.login(token)
            return client.application or await client.application_info()
    except CONNECTION_ERRORS as error:
        if is_a_wrong_token(error):
            raise Refusal(
                "Discord rejected that token, so nothing is saved. It is the one under Bot, Reset Token, "
                "and not the application's ID, public key or client secret."
            ) from None
        raise Refusal(f"Cannot reach Discord, so nothing is saved: {cause_and_advice(error)}") from None
