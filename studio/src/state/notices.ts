/** What the studio tells its user, and asks. */

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** An error stays until it is closed. */
  isError?: boolean;
  action?: { label: string; run: () => void };
}

export interface Question {
  title: string;
  text?: string;
  options: { label: string; answer: () => void }[];
  cancel: () => void;
}

const NOTICE_TIME = 8000;

export const notice = signal<Notice | undefined>();
export const question = signal<Question | undefined>();

export function notify(text: string, action?: Notice["action"]): void {
  const own = (notice.value = { text, action });
  setTimeout(() => notice.value === own && (notice.value = undefined), NOTICE_TIME);
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function complain(error: unknown): void {
  notice.value = { text: messageOf(error), isError: true };
}

/** The value of the option that is chosen, if any is. */
export function ask<Value>(
  title: string,
  options: [label: string, value: Value][],
  text?: string,
): Promise<Value | undefined> {
  question.value?.cancel();
  return new Promise((resolve) => {
    const answering = (value?: Value) => () => {
      question.value = undefined;
      resolve(value);
    };
    const choices = options.map(([label, value]) => ({ label, answer: answering(value) }));
    question.value = { title, text, options: choices, cancel: answering() };
  });
}
