import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** This close to the end still counts as reading the newest. */
const NEAR_END_PX = 40;

interface Scrolling {
  content: RefObject<HTMLDivElement | null>;
  onScroll: () => void;
  toEnd: () => void;
}

/** Follows new messages while the reader is at the end, and otherwise holds the message being read in its place. */
export function useSteadyScroll(isLive: boolean): Scrolling {
  const content = useRef<HTMLDivElement>(null);
  const anchor = useRef<{ element: Element; top: number }>(undefined);

  function restore(): void {
    const box = content.current?.parentElement;
    if (!box) return;
    if (!anchor.current) box.scrollTop = box.scrollHeight;
    else if (anchor.current.element.isConnected)
      box.scrollTop += anchor.current.element.getBoundingClientRect().top - anchor.current.top;
  }

  function onScroll(): void {
    const box = content.current?.parentElement;
    if (!box) return;
    const follows = isLive && box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
    const { top } = box.getBoundingClientRect();
    const element = follows
      ? undefined
      : [...box.querySelectorAll('article')].find((each) => each.getBoundingClientRect().bottom > top);
    anchor.current = element && { element, top: element.getBoundingClientRect().top };
  }

  useLayoutEffect(restore);
  // Pictures arrive after their message, and the panel can be resized.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(restore);
    for (const element of [content.current, content.current?.parentElement]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { content, onScroll, toEnd: () => void (anchor.current = undefined) };
}
