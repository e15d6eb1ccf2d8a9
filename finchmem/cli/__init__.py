"""Click commands and Rich rendering: the only code that prints or prompts."""
