"""One Chromium per process: stateless pages that all episodes share, and live pages as a cache."""
