// What fills the window under one tab.

export interface Panel {
  readonly root: HTMLElement;
  /** A hidden panel draws nothing and asks for nothing. */
  setVisible(isVisible: boolean): void;
}
