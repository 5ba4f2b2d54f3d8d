// What is round every screen: the header, the notice, and the place to drop files.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { openFiles } from './open_files';
import { HOME, type Screen, screenAt, SCREENS } from './screens';
import { filesDropped } from './shared/files';
import { attempt, notice } from './shared/notice';
import { route } from './shared/router';
import { Button, IconButton } from './shared/ui/buttons';

/** A link leads back to where its screen, or its heading, was left. */
const lastAddress = new Map<Screen | string, string>();

const Logo = (): VNode => (
  <svg viewBox="0 0 15 15" aria-hidden="true">
    <path d="M0 4h3v3H0zM0 8h3v3H0zM4 8h3v3H4zM0 12h3v3H0zM4 12h3v3H4zM8 12h3v3H8z" fill="var(--stack)" />
    <path d="M12 0h3v3h-3zM12 4h3v3h-3zM12 8h3v3h-3zM12 12h3v3h-3z" fill="var(--accent)" />
  </svg>
);

function Header({ screen }: { screen: Screen }): VNode {
  const firsts = SCREENS.filter((each) => each === SCREENS.find(({ heading }) => heading === each.heading));
  const siblings = SCREENS.filter(({ heading }) => heading === screen.heading);
  return (
    <header class="top">
      <a class="brand" href={HOME.address} aria-label="Longbar's home">
        <Logo />
        <b>Longbar</b>
      </a>
      <nav aria-label="Sections">
        {firsts.map(({ heading, address }) => (
          <a href={lastAddress.get(heading) ?? address} aria-current={heading === screen.heading || undefined}>
            {heading}
          </a>
        ))}
      </nav>
      {siblings.length > 1 && (
        <nav class="within" aria-label={screen.heading}>
          {siblings.map((each) => (
            <a href={lastAddress.get(each) ?? each.address} aria-current={each === screen ? 'page' : undefined}>
              {each.name}
            </a>
          ))}
        </nav>
      )}
    </header>
  );
}

function Notice(): VNode {
  const { text, isError, offer } = notice.value ?? {};
  const dismiss = () => (notice.value = undefined);
  return (
    <div id="notice" class={isError ? 'error' : ''} role="alert">
      {text && <p>{text}</p>}
      {offer && (
        <Button
          class="primary"
          action={() => {
            dismiss();
            return offer.action();
          }}
        >
          {offer.label}
        </Button>
      )}
      {text && <IconButton class="plain" icon="close" label="Dismiss" action={dismiss} />}
    </div>
  );
}

export function App(): VNode {
  const screen = screenAt(route.value);
  const main = useRef<HTMLElement>(null);
  const dropping = useSignal(false);
  for (const key of [screen, screen.heading]) lastAddress.set(key, route.value.address);
  useLayoutEffect(() => {
    document.title = screen === HOME ? 'Longbar, a coach for NES Tetris' : `${screen.name} · Longbar`;
    main.current?.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [screen]);
  const drag = (event: DragEvent) => {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dropping.value = type === 'dragover';
    if (type === 'drop') attempt(async () => openFiles(await filesDropped(dataTransfer)));
  };
  return (
    <div id="app" class={dropping.value ? 'dropping' : ''} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <Header screen={screen} />
      <Notice />
      <main ref={main} tabIndex={-1}>
        <screen.View />
      </main>
    </div>
  );
}
