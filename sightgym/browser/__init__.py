"""One Chromium per process, with a few stateless pages that every episode shares."""
