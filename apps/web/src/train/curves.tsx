import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import { asSentence, withoutFlags } from '../shared/engine/failure';
import type { Score } from '../shared/engine/job';
import { LineChart, type Plot, type Point } from '../shared/ui/chart';
import { BarTable } from '../shared/ui/thinking';
import { evolution } from './evolution';
import type { ServerTraining } from './on_server';

/** The second is dashed, so that they differ by more than colour. */
function Curves({
  across,
  measure,
  curves,
}: {
  across: string;
  measure: string;
  curves: Record<string, Point[]>;
}): VNode {
  const count = Object.values(curves)[0]?.length ?? 0;
  const plot = useMemo((): Plot => {
    const series = Object.entries(curves).map(([label, data], index) => ({
      label,
      data,
      pointRadius: 1.5,
      colour: index === 0 ? 'var(--accent)' : 'var(--second)',
      borderDash: index === 0 ? [] : [6, 4],
    }));
    return { series, legend: true, x: { title: across }, y: { title: measure, min: 0 } };
  }, [count]);
  return <LineChart label={`A chart of ${measure}, with ${count} points`} plot={plot} />;
}

export function EvolutionCurves(): VNode | null {
  const all = evolution.generations.value;
  const weights = all.at(-1)?.weights;
  const curveOf = (key: 'best_lines' | 'median_lines') => all.map((each) => ({ x: each.generations, y: each[key] }));
  return weights ? (
    <>
      <Curves
        across="Generation"
        measure="Lines a game"
        curves={{ 'The best bot': curveOf('best_lines'), 'A middling bot': curveOf('median_lines') }}
      />
      <BarTable
        headings={['It counts', 'Worth']}
        rows={Object.entries(weights).map(([name, amount]) => ({ cells: [name], amount }))}
      />
    </>
  ) : null;
}

export function ServerRun({ training }: { training: ServerTraining }): VNode | null {
  if (!training.report.value) return null;
  const { fraction, warnings, files, sentences = [], points } = training.report.value;
  const curvesOf = (y: (score: Score) => number) => {
    const curveOf = (games: 'training' | 'heldOut') =>
      points.flatMap(({ step, [games]: score }) => (score ? [{ x: step, y: y(score) }] : []));
    return { 'Games it studies': curveOf('training'), 'Games it never saw': curveOf('heldOut') };
  };
  const list = (label: string, texts: string[]) =>
    texts.length > 0 && (
      <ul class={label.toLowerCase()} aria-label={label}>
        {texts.map((text) => (
          <li>{asSentence(withoutFlags(text), files)}</li>
        ))}
      </ul>
    );
  return (
    <>
      {training.running.value && <progress aria-label="Progress" value={fraction} />}
      {list('Warnings', warnings)}
      {list('Results', sentences)}
      {points.length > 0 && (
        <div class="charts">
          <Curves across="Step" measure="Moves matched, %" curves={curvesOf(({ accuracy }) => 100 * accuracy)} />
          <Curves across="Step" measure="Error (lower is better)" curves={curvesOf(({ loss }) => loss)} />
        </div>
      )}
    </>
  );
}
