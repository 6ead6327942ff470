"""What each of our processes sets for itself, before it imports gRPC or NumPy."""

import gc
import os


def tune_process() -> None:
    # gRPC's fork handlers can hang the start of a child, and its log repeats our own errors.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in each process
    # A frame makes thousands of short-lived tuples and no cycles, so collecting often is waste.
    gc.set_threshold(50_000)
