import './alerts.css';
import type { OpeningHours, Site } from '@arcade/protocol/http/alerts';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { ActionButton, textIn, useAction } from '../../shell/actions';
import { withQuery } from '../../shell/api';
import { Dialog } from '../../shell/dialog';
import { PageError } from '../../shell/error-text';
import { useMay, useMayEverywhere } from '../../shell/me';
import { Awaiting, ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { Outdated } from '../../shell/outdated';
import { failureOf, operatorQuery, refresh } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { offerUndo } from '../../shell/undo';
import { type Draft, draftOf, hoursOf, inMode, isSame, MODES, setEdit, useEdit } from './site-draft';
import { WeekFields } from './week-fields';

/** No news tells that a site has opened or closed, or that another operator has changed its hours. */
const REFRESH_MS = 10_000;

const pathOf = (site: string): string => `/api/sites/${encodeURIComponent(site)}`;

async function saveHours(site: string, body: OpeningHours): Promise<void> {
  await operatorApi(pathOf(site), { method: 'PUT', body });
  await refresh('/api/sites');
}

export function SitesPage(): ReactNode {
  const t = useTexts();
  useTitle(t('sites.title'));
  const sites = useQuery({ ...operatorQuery<Site[]>('/api/sites'), refetchInterval: REFRESH_MS });
  const [renaming, setRenaming] = useState<string>();
  const [renamed, setRenamed] = useState<string>();
  return (
    <>
      <h1 className="visually-hidden">{t('sites.title')}</h1>
      <p className="muted">{t('sites.help')}</p>
      {sites.data ? <Outdated query={sites} /> : <Awaiting query={sites} />}
      {sites.data?.length === 0 && <p className="card empty">{t('sites.none')}</p>}
      {sites.data?.map((site) => (
        <SiteForm
          key={site.name}
          site={site}
          isCurrent={!failureOf(sites)}
          isJustRenamed={site.name === renamed && renaming === undefined}
          onRename={() => (setRenamed(undefined), setRenaming(site.name))}
        />
      ))}
      {renaming !== undefined && (
        <RenameDialog site={renaming} onRenamed={setRenamed} onClose={() => setRenaming(undefined)} />
      )}
    </>
  );
}

interface FormProps {
  site: Site;
  isCurrent: boolean;
  isJustRenamed: boolean;
  onRename: () => void;
}

function SiteForm({ site, isCurrent, isJustRenamed, onRename }: FormProps): ReactNode {
  const t = useTexts();
  const [isHost, mayRename] = [useMay('host'), useMayEverywhere('host')];
  const { name } = site;
  const saved = draftOf(site);
  const { base, draft } = useEdit(name) ?? { base: saved, draft: saved };
  const isSaved = isSame(draft, saved);
  const save = useAction(() => saveHours(name, hoursOf(draft)));
  // Not at the end of saving, since the editing may have gone on meanwhile.
  useEffect(() => void (isSaved && setEdit(name, undefined)), [isSaved, name]);

  const renameButton = useRef<HTMLButtonElement>(null);
  const saveButton = useRef<HTMLButtonElement>(null);
  useEffect(() => void (isJustRenamed && renameButton.current?.focus()), [isJustRenamed]);

  const change = (next: Draft): void => setEdit(name, isSame(next, saved) ? undefined : { base, draft: next });
  // A site with neither boxes nor hours is no site, so that is offered as what it is: removing it.
  const modes = MODES.filter((mode) => mode !== 'always' || site.boxes > 0);
  const forget = async (): Promise<void> => {
    await saveHours(name, { hours: null, timeZone: null });
    setEdit(name, undefined);
    offerUndo({ done: t('sites.forgotten', { site: name }), undo: () => saveHours(name, hoursOf(saved)) });
  };

  return (
    <section className="card stack" aria-label={name}>
      <div className="row spread">
        <div className="row">
          <h2>{name}</h2>
          {isCurrent && (
            <span className={`badge ${site.open ? 'good' : ''}`}>
              {t(site.open ? 'sites.open-now' : 'sites.closed-now')}
            </span>
          )}
          <Link href={withQuery('/console', { site: name })} className="small">
            {t('sites.boxes', { count: site.boxes })}
          </Link>
          {mayRename && (
            <button type="button" className="button small" ref={renameButton} onClick={onRename}>
              {t('sites.rename')}
            </button>
          )}
          {site.boxes === 0 && isHost && (
            <ActionButton className="button small" action={forget}>
              {t('sites.forget')}
            </ActionButton>
          )}
        </div>
        <div className="segmented sites-modes" role="group" aria-label={t('sites.hours')}>
          {modes.map((mode) => (
            <button
              key={mode}
              type="button"
              aria-pressed={mode === draft.mode}
              disabled={!isHost}
              onClick={() => change(inMode(mode, draft, saved))}
            >
              {t(`sites.mode.${mode}`)}
            </button>
          ))}
        </div>
      </div>
      {draft.mode === 'weekly' && (
        <fieldset className="stack console-read-only" disabled={!isHost}>
          <WeekFields draft={draft} onChange={change} />
        </fieldset>
      )}
      {draft.mode !== 'weekly' && draft.week.length > 0 && <p className="small muted">{t('sites.week-kept')}</p>}
      {!isSaved && !isSame(base, saved) && <p className="notice warn">{t('sites.changed-meanwhile')}</p>}
      {isHost && (
        <div className="row">
          {/* Disabling it would lose the keyboard's place. */}
          <button
            type="button"
            className={`button ${isSaved ? '' : 'primary'}`}
            ref={saveButton}
            aria-disabled={isSaved}
            aria-busy={save.isBusy}
            onClick={() => isSaved || save.run()}
          >
            {t('save')}
          </button>
          {!isSaved && (
            <button type="button" className="button quiet" onClick={() => (change(saved), saveButton.current?.focus())}>
              {t('sites.discard')}
            </button>
          )}
          <span className="small muted" role="status">
            {t(isSaved ? 'sites.saved' : 'sites.unsaved')}
          </span>
        </div>
      )}
      {!isSaved && <ErrorNotice error={save.error} />}
    </section>
  );
}

interface RenameProps {
  site: string;
  onRenamed: (name: string) => void;
  onClose: () => void;
}

function RenameDialog({ site, onRenamed, onClose }: RenameProps): ReactNode {
  const t = useTexts();
  const edit = useEdit(site);
  const run = async (form: FormData): Promise<void> => {
    const body = { site: textIn(form, 'site') };
    if (!body.site) throw new PageError('sites.rename.empty');
    const { name } = await operatorApi<Site>(`${pathOf(site)}/rename`, { method: 'POST', body });
    setEdit(site, undefined);
    setEdit(name, edit);
    await refresh('/api/sites', '/api/boxes');
    onRenamed(name);
    onClose();
  };
  return (
    <Dialog title={t('sites.rename.title', { site })} onClose={onClose} action={{ label: t('sites.rename'), run }}>
      <label className="field">
        {t('sites.rename.field')}
        <input name="site" defaultValue={site} maxLength={80} autoComplete="off" />
      </label>
      <p className="small muted">{t('sites.rename.help')}</p>
    </Dialog>
  );
}
