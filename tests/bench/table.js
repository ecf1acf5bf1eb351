// The seats of one table, whichever server it is on. They draw and discard, and never meld.
const HAND = 14;
const AT_ONCE = 32;

function fail(error) {
  console.error(error);
  process.exit(1);
}

class Table {
  #seats = [];
  #views = [];
  #waiting = null;

  /** Seats take the ports in turn. Bots have the seats past those of `table.people`. */
  async open(join, ports, table) {
    // One seat at a time, because the peer creates a table for the first to arrive.
    for (let seat = 0; seat < (table.people?.length ?? 4); seat++) {
      const onView = (view) => {
        this.#views[seat] = view;
        if (this.#waiting?.isMet()) this.#waiting.resolve();
      };
      this.#seats.push(
        join({ port: ports[seat % ports.length], table, seat, onView, onError: fail }),
      );
      await this.#until(() => this.#views[seat]);
    }
    return this;
  }

  close() {
    for (const seat of this.#seats) seat.close();
  }

  /** Until every seat has heard that one of them is to move. */
  ready() {
    return this.#until(() => this.#views.every(({ turn }) => this.#seats[turn]));
  }

  move() {
    const { turn } = this.#views[0];
    const { seq, hand } = this.#views[turn];
    if (hand.length === HAND) this.#seats[turn].draw(seq);
    else this.#seats[turn].discard(seq, hand[seq % HAND]);
    return this.#until(() => this.#views.every((view) => view.seq > seq));
  }

  #until(isMet) {
    return new Promise((resolve) => {
      this.#waiting = { isMet, resolve };
      if (isMet()) resolve();
    });
  }
}

/** Opens the tables a few at a time, and calls back with each. */
export async function seatAll(join, ports, waiting, seated) {
  const usher = async () => {
    for (let given = waiting.pop(); given; given = waiting.pop()) {
      seated(await new Table().open(join, ports, given), given.id);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, usher));
}
