package sc2eis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/**
 * Says when a frame ends, since EIS has no end of turn. An agent's turn begins when it is given the
 * frame's percepts, and ends when the thread that got them asks for any that it has had.
 */
final class Turns {
    private final Set<String> members = new HashSet<>(); // the agents that have an entity
    private final Set<String> awaited = new HashSet<>(), served = new HashSet<>();
    private final Set<String> late = new HashSet<>(); // not awaited until they ask again
    private final Set<String> newcomers = new HashSet<>(); // which have never asked
    private final Map<String, Thread> threadOf = new HashMap<>();
    private final Map<Thread, Set<String>> agentsOf = new HashMap<>();
    private CountDownLatch next = new CountDownLatch(1);
    private boolean isOpen, isPaused = true, hasLostAll;

    synchronized void join(String agent) {
        members.add(agent);
        awaited.add(agent);
        newcomers.add(agent);
        hasLostAll = false;
    }

    synchronized void leave(String agent) {
        members.remove(agent);
        late.remove(agent);
        newcomers.remove(agent);
        disown(agent);
        endTurn(agent);
    }

    /** An agent's entity has been deleted. If it was the last, nobody is worth waiting for. */
    synchronized void noteLoss() {
        hasLostAll = members.isEmpty();
    }

    synchronized boolean isUnderWay(String agent) {
        return isOpen && served.contains(agent) && awaited.contains(agent);
    }

    synchronized void setPaused(boolean isPaused) {
        this.isPaused = isPaused;
        notifyAll();
    }

    /** Begins a frame, and lets all who wait for it go on. */
    synchronized void open() {
        served.clear();
        awaited.clear();
        members.stream().filter(agent -> !late.contains(agent)).forEach(awaited::add);
        isOpen = true;
        next.countDown();
        next = new CountDownLatch(1);
    }

    synchronized void close() {
        isOpen = false;
        notifyAll();
    }

    synchronized void wake() {
        notifyAll();
    }

    /** Notes that this thread gets the agent's percepts. */
    synchronized void serve(String agent) {
        Thread thread = Thread.currentThread();
        if (threadOf.get(agent) != thread) {
            disown(agent);
            threadOf.put(agent, thread);
            agentsOf.computeIfAbsent(thread, absent -> new HashSet<>()).add(agent);
        }
        if (newcomers.remove(agent)) {
            awaited.add(agent);
        }
        served.add(agent);
    }

    /** What this thread has to wait for before it gets the agent's percepts, or null. */
    synchronized CountDownLatch ask(String agent, boolean hasHadThem) {
        if (late.remove(agent)) {
            awaited.add(agent);
        }
        if (!isOpen || !hasHadThem || !served.contains(agent)) {
            return isOpen ? null : next;
        }
        Set<String> own = agentsOf.getOrDefault(Thread.currentThread(), Set.of());
        if (own.size() > 1) { // it may well be the one to run them, which it does in the next frame
            newcomers.forEach(this::endTurn);
        }
        boolean hasMoreToDo = false; // it must not be held up while an agent of its own is to come
        for (String other : own) {
            if (served.contains(other)) {
                endTurn(other);
            }
            hasMoreToDo |= awaited.contains(other);
        }
        endTurn(agent);
        return hasMoreToDo ? null : next;
    }

    /** Waits for the turns, and closes the frame. Returns the agents that were too late. */
    synchronized Set<String> await(long millis, BooleanSupplier isFutile)
            throws InterruptedException {
        CountDownLatch frame = next;
        long deadline = System.nanoTime() + millis * 1_000_000;
        while (frame == next && isOpen && !isFutile.getAsBoolean()) {
            long left = (deadline - System.nanoTime()) / 1_000_000;
            if (isPaused) {
                wait();
                deadline = System.nanoTime() + millis * 1_000_000;
            } else if (left > 0 && !isOver()) {
                wait(left);
            } else {
                isOpen = false;
                late.addAll(awaited);
                return new HashSet<>(awaited);
            }
        }
        return Set.of();
    }

    /** The game must not rush on before the first agent comes, or while all are at breakpoints. */
    private boolean isOver() {
        return awaited.isEmpty() && (members.isEmpty() ? hasLostAll : !served.isEmpty());
    }

    private void endTurn(String agent) {
        if (awaited.remove(agent) && awaited.isEmpty()) {
            notifyAll();
        }
    }

    private void disown(String agent) {
        Thread thread = threadOf.remove(agent);
        Set<String> own = agentsOf.get(thread);
        if (own != null && own.remove(agent) && own.isEmpty()) {
            agentsOf.remove(thread);
        }
    }
}
