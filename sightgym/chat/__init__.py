"""Reading and writing chat messages, in the format of OpenAI's chat API."""
