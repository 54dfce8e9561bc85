"""browser-task: a folder of your own, with a task.js beside its page."""
