"""Words that say nothing about a text's subject."""

_WORDS = """
a about after again all also am an and any are as at be because been before being but by can could d did do does
doing for from had has have having he her here him his how i if in into is it its just let ll m me my of on or our
ours please re s she should so some such t than that the their them then there these they this those to too us ve
very was we were what when where which while who whom why will with would you your
"""
STOPWORDS = frozenset(_WORDS.split())
