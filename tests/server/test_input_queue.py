from hypothesis import given
from hypothesis import strategies as st

from torchfall.net.transport import MAX_DATAGRAM
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.messages import MAX_COUNT, REPEATED_INPUTS, Inputs, encode, for_seat
from torchfall.server.input_queue import MOST_SAVED, SILENT_TICKS, InputQueue

WALK = Controls(move_x=100)


def test_the_longest_inputs_fit_one_datagram():
    longest = Controls(-100, -100, -1000, -1000, 511, 3, 2**31 - 1, 20, (-(2**31), -(2**31)))
    inputs = Inputs(MAX_COUNT, [longest] * REPEATED_INPUTS, MAX_COUNT)
    assert len(for_seat(3, encode(inputs))) <= MAX_DATAGRAM


@given(st.lists(st.lists(st.integers(0, 9), max_size=3), min_size=1, max_size=60))
def test_each_input_is_used_once_and_in_order_however_packets_come(delays_by_tick):
    sent = [Controls(aim_x=number) for number in range(len(delays_by_tick))]
    packets = [
        (tick + delay, Inputs(0, sent[: tick + 1], 0))
        for tick, delays in enumerate([*delays_by_tick[:-1], [0]])
        for delay in (delays or [9] * (tick % 5 == 0))
    ]
    queue, used = InputQueue(), []
    for tick in range(len(sent) + 25):
        for arrival, packet in packets:
            if arrival == tick:
                queue.add(packet)
        used += queue.take()
    assert used == sent and queue.applied == len(sent)


def test_sending_more_inputs_moves_nobody_faster_and_builds_up_no_lag():
    queue, used = InputQueue(), []
    for tick in range(300):
        queue.add(Inputs(tick * 3, [WALK, Controls(buttons=Button.BURST * (tick == 200)), WALK], 0))
        used += queue.take()
    assert len(used) <= 300 + MOST_SAVED and queue.applied >= 900 - 5
    assert sum(controls.buttons for controls in used) == Button.BURST


def test_a_silent_client_is_stood_still():
    queue = InputQueue()
    queue.add(Inputs(0, [WALK], 0))
    taken = [queue.take() for _ in range(SILENT_TICKS + 2)]
    assert taken[:2] == [[WALK], []] and taken[-1] == [Controls()]
