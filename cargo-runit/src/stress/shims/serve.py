"""Runs a script as `__main__`, in a fork of this interpreter for each case."""


def _runit():
    import gc, os, resource, sys

    channel = int(os.environ.pop("RUNIT_CHANNEL"))
    seconds = int(os.environ.pop("RUNIT_SECONDS"))
    generates = os.environ.pop("RUNIT_GENERATOR", None)
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    # Importing these takes longer than a small case does, and has no other effect.
    common = "bisect collections copy decimal fractions functools heapq itertools math random re string typing"
    for name in set(common.split()) & set(code.co_names):
        if not os.path.exists(os.path.join(sys.path[0], name + ".py")):
            __import__(name)
    if generates:
        import itertools, random, time
    # Collecting in a fork would copy every page that the interpreter has touched.
    getattr(gc, "freeze", int)()
    while True:
        request = os.read(channel, 8)
        if not request:
            os._exit(1)
        child = os.fork()
        if child == 0:
            break
        _, status, used = os.wait4(child, 0)
        unit = 1 if sys.platform == "darwin" else 1024
        reply = status, int((used.ru_utime + used.ru_stime) * 1e6), used.ru_maxrss * unit
        os.write(channel, b"".join(word.to_bytes(8, sys.byteorder) for word in reply))
    os.close(channel)
    # Ends a loop that has outlived runit.
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1]))
    if generates:
        seed = int.from_bytes(request, sys.byteorder)
        sys.argv[-1] = str(seed)
        random.seed(seed)
        ticks = itertools.count((10**9 + seed) * 10**9, 1000)
        time.time_ns = lambda: next(ticks)
        time.time = lambda: next(ticks) / 1e9
        reseed = random.Random.seed
        entropy = random.Random(seed + 2**64).getrandbits
        random.Random.seed = lambda self, a=None, version=2: reseed(self, entropy(64) if a is None else a, version)
        random.seed = random._inst.seed
    scope = globals()
    scope.update(__file__=path, __doc__=None)
    del scope["_runit"]
    # The frames below the script's own.
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)
    return code


exec(_runit())
