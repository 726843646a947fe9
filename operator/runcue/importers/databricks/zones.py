"""Converts Java's time zone IDs, which Databricks takes, to IANA names."""

import re

from runcue.manifests.gaps import gap
from runcue.rules.schedules.zones import nearest_zone_name

# As Java reads them, which is not always as people do: BST is Bangladesh, and AST is Alaska.
_SHORT_IDS = {
    "ACT": "Australia/Darwin",
    "AET": "Australia/Sydney",
    "AGT": "America/Argentina/Buenos_Aires",
    "ART": "Africa/Cairo",
    "AST": "America/Anchorage",
    "BET": "America/Sao_Paulo",
    "BST": "Asia/Dhaka",
    "CAT": "Africa/Harare",
    "CNT": "America/St_Johns",
    "CST": "America/Chicago",
    "CTT": "Asia/Shanghai",
    "EAT": "Africa/Addis_Ababa",
    "ECT": "Europe/Paris",
    "IET": "America/Indiana/Indianapolis",
    "IST": "Asia/Kolkata",
    "JST": "Asia/Tokyo",
    "MIT": "Pacific/Apia",
    "NET": "Asia/Yerevan",
    "NST": "Pacific/Auckland",
    "PLT": "Asia/Karachi",
    "PNT": "America/Phoenix",
    "PRT": "America/Puerto_Rico",
    "PST": "America/Los_Angeles",
    "SST": "Pacific/Guadalcanal",
    "VST": "Asia/Ho_Chi_Minh",
}
# IANA has fixed zones only for whole hours. These places keep their offset all year.
_PART_HOURS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}


def iana_zone(java_id: str) -> str:
    if not (offset := re.fullmatch(r"(?:GMT|UTC)([+-])(\d\d?)(?::?(\d\d))?", java_id)):
        return _SHORT_IDS.get(java_id, java_id)
    hours, minutes = f"{offset[1]}{int(offset[2])}", offset[3] or "00"
    zone = nearest_zone_name(hours) if minutes == "00" else _PART_HOURS.get(f"{hours}:{minutes}")
    return zone or gap(f"no time zone is always at {java_id}: choose an IANA zone")
