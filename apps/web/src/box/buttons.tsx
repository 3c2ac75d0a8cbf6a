import './buttons.css';
import './pad.css';
import './ring.css';
import type { ComponentProps, ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { bindingsOf } from './bindings';
import { hueStyle, shapeOf } from './colours';
import { COMMANDS, type Controls, DIRECTIONS, domesOf } from './controls';
import { buttonName } from './part-names';
import type { Picture } from './picture';

/** How long a click holds a button when no finger does, as from a screen reader: enough to see and hear it. */
const CLICK_MS = 180;
const ARROW = 'M12 6l8 11H4z';

interface Props {
  picture: Picture;
  controls?: Controls;
  /** Four domes as the quarters of a ring. */
  ring: boolean;
}

/** Every button of a box, each with the LED of its name, and then any other LEDs. */
export function Buttons({ picture: { parts, lit }, controls, ring }: Props): ReactNode {
  const t = useTexts();
  const { buttons = [], leds = [] } = parts;
  const domes = domesOf(buttons);
  const arrows = DIRECTIONS.filter((name) => buttons.includes(name));
  const commands = COMMANDS.filter((name) => buttons.includes(name));
  const lamps = leds.filter((name) => !domes.includes(name));
  const hintOf = (name: string): ReactNode => {
    const hint = controls && bindingsOf(buttons).find(({ button }) => button === name)?.hint;
    // The styles write it, since it is no part of the button's name.
    return hint && <kbd data-key={hint} />;
  };

  return (
    <>
      {lamps.length > 0 && (
        <div className="box-lamps">
          {lamps.map((name) => (
            <span key={name} className="box-label" style={hueStyle(name)} data-led={name} data-lit={lit.includes(name)}>
              <i className="led" />
              {buttonName(t, name)}
            </span>
          ))}
        </div>
      )}
      {domes.length > 0 && (
        <div className={ring ? 'box-ring' : 'box-domes'} data-count={domes.length}>
          {domes.map((name) => (
            <div key={name} className="dome-seat" style={hueStyle(name)} data-led={name} data-lit={lit.includes(name)}>
              {leds.includes(name) && <i className="led" />}
              <Button className="dome" name={name} controls={controls}>
                <span>
                  <Shape path={shapeOf(name)} />
                </span>
              </Button>
              <span className="box-label" aria-hidden>
                {buttonName(t, name)}
                {hintOf(name)}
              </span>
            </div>
          ))}
        </div>
      )}
      {arrows.length + commands.length > 0 && (
        <div className="box-pad">
          {arrows.length > 0 && (
            <div className={arrows.length > 2 ? 'box-cross' : 'box-pair'}>
              {arrows.map((name) => (
                <Button key={name} className={`arrow ${name}`} name={name} controls={controls}>
                  <Shape path={ARROW} />
                </Button>
              ))}
            </div>
          )}
          {commands.length > 0 && (
            <div className="box-commands">
              {commands.map((name) => (
                <Button key={name} className="command box-label" name={name} controls={controls}>
                  <i />
                  <span>
                    {buttonName(t, name)} {hintOf(name)}
                  </span>
                </Button>
              ))}
            </div>
          )}
        </div>
      )}
    </>
  );
}

export function Shape({ path }: { path: string | undefined }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 24 24">
      <path d={path} />
    </svg>
  );
}

/** A press and its release, for a click. */
export function tap(controls: Controls | undefined, name: string): void {
  controls?.hold(name, true);
  setTimeout(() => controls?.hold(name, false), CLICK_MS);
}

function Button({
  name,
  controls,
  ...rest
}: { name: string; controls?: Controls } & ComponentProps<'button'>): ReactNode {
  const t = useTexts();
  return (
    <button
      aria-label={buttonName(t, name)}
      {...rest}
      disabled={!controls}
      data-held={controls?.held.has(name)}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        controls?.hold(name, true, event.timeStamp);
      }}
      onLostPointerCapture={(event) => controls?.hold(name, false, event.timeStamp)}
      onContextMenu={(event) => event.preventDefault()}
      onClick={({ detail }) => detail === 0 && tap(controls, name)}
    />
  );
}
