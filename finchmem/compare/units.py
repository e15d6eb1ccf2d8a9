"""Number words, units and the calendar."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    "twice": 2,
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
    "million": 10**6,
}
MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "billion": 10**9}

DAY = 86_400
_UNITS: list[tuple[str, float, str]] = [
    ("duration", 0.001, "ms msec millisecond milliseconds"),
    ("duration", 1, "s sec secs second seconds"),
    ("duration", 60, "m min mins minute minutes"),
    ("duration", 3600, "h hr hrs hour hours"),
    ("duration", DAY, "d day days night nights morning evening"),
    ("duration", 7 * DAY, "week weeks wk"),
    ("duration", 14 * DAY, "fortnight"),
    ("duration", 30 * DAY, "month months"),
    ("duration", 90 * DAY, "quarter quarters"),
    ("duration", 360 * DAY, "year years yr yrs"),
    ("size", 1, "byte bytes"),
    ("size", 1e3, "kb kib kilobyte kilobytes"),
    ("size", 1e6, "mb mib mi megabyte megabytes megs"),
    ("size", 1e9, "gb gib gi gigabyte gigabytes gig gigs"),
    ("size", 1e12, "tb tib terabyte terabytes"),
    ("length", 0.001, "mm millimetre millimetres millimeter millimeters"),
    ("length", 0.01, "cm centimetre centimetres centimeter centimeters"),
    ("length", 0.0254, "inch inches"),
    ("length", 0.3048, "ft foot feet"),
    ("length", 1, "metre metres meter meters"),
    ("length", 1000, "km kilometre kilometres kilometer kilometers"),
    ("length", 1609.344, "mile miles"),
    ("mass", 1, "gram grams"),
    ("mass", 1000, "kg kilo kilos kilogram kilograms"),
    ("mass", 1e6, "tonne tonnes"),
    ("pixels", 1, "px pixel pixels"),
    ("share", 1, "% percent pct"),
    ("dollars", 1, "$ usd dollar dollars"),
    ("euros", 1, "€ eur euro euros"),
    ("pounds", 1, "£ gbp pound pounds"),
]
UNITS = {word: (dimension, factor) for dimension, factor, words in _UNITS for word in words.split()}
PERIODS = {
    "hourly": 3600,
    "daily": DAY,
    "nightly": DAY,
    "weekly": 7 * DAY,
    "fortnightly": 14 * DAY,
    "biweekly": 14 * DAY,
    "monthly": 30 * DAY,
    "quarterly": 90 * DAY,
    "yearly": 360 * DAY,
    "annual": 360 * DAY,
    "annually": 360 * DAY,
}
CLOCK_WORDS = {"noon": 720, "midday": 720, "midnight": 0}
DAY_HALVES = {"am": 0, "a.m": 0, "morning": 0, "o'clock": 0, "pm": 12, "p.m": 12, "afternoon": 12, "evening": 12}

_MONTHS = "january february march april may june july august september october november december"
MONTHS = {name: i for i, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3])} | {"sept": 9}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
WEEKDAYS = {name: day for day in _WEEKDAYS.split() for name in (day, day + "s")}
