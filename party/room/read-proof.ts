const ASK_BYTES = 64 * 1024;
/** Well over the largest map, which may be ahead of the question. */
export const MAX_UNPROVEN_BYTES = 512 * 1024;

/**
 * Makes a client show that it reads its socket. Acks do not show that, since they can be guessed, and a host buffers
 * without limit what a client does not read. So it must now and then repeat a number that cannot be guessed.
 */
export class ReadProof {
  #question: { nonce: number; atBytes: number } | undefined;

  /** `provenBytes`, like every count here, is of all that the link has sent. */
  constructor(private provenBytes: number) {}

  isDue(sentBytes: number): boolean {
    return !this.#question && sentBytes - this.provenBytes >= ASK_BYTES;
  }

  isOverdue(sentBytes: number): boolean {
    return sentBytes - this.provenBytes > MAX_UNPROVEN_BYTES;
  }

  ask(nonce: number, sentBytes: number): void {
    this.#question = { nonce, atBytes: sentBytes };
  }

  /** A wrong number is ignored: it may answer a question that was put on an earlier socket. */
  answer(nonce: number): void {
    if (nonce !== this.#question?.nonce) return;
    this.provenBytes = this.#question.atBytes;
    this.#question = undefined;
  }
}
