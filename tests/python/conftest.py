import signal

# A job that a shell starts in the background ignores Ctrl-C, and some tests need it.
signal.signal(signal.SIGINT, signal.default_int_handler)
