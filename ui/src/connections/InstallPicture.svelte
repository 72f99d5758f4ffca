<!-- A sketch of Zotero's Plugins window, with the gear's menu open. -->
<script lang="ts">
  import { t } from "../lib/language";
</script>

<svg viewBox="0 0 320 176" role="img" aria-label={t("bridge-picture")}>
  <rect class="window" x="0.5" y="0.5" width="319" height="175" rx="8" />
  <path class="bar" d="M.5 22.5v-14a8 8 0 0 1 8-8h303a8 8 0 0 1 8 8v14z" />
  <text class="caption" x="160" y="15.5" text-anchor="middle">Zotero</text>
  <text class="heading" x="18" y="51">{t("bridge-picture-heading")}</text>

  {#each [72, 122] as y (y)}
    <rect class="card" x="18.5" y={y + 0.5} width="283" height="40" rx="5" />
    <rect class="blank" x="29" y={y + 11} width="19" height="19" rx="4" />
    <rect class="blank" x="57" y={y + 12} width="46" height="6" rx="3" />
    <rect class="blank" x="57" y={y + 23} width="30" height="6" rx="3" />
  {/each}

  <g transform="translate(288 46)">
    <circle class="halo" r="13" />
    <circle class="teeth" r="6.2" pathLength="16" />
    <circle class="gear" r="4.2" />
  </g>

  <rect class="menu" x="112.5" y="63.5" width="195" height="92" rx="6" />
  <rect class="blank" x="126" y="75" width="84" height="6" rx="3" />
  <rect class="blank" x="126" y="91" width="104" height="6" rx="3" />
  <rect class="choice" x="117.5" y="106.5" width="185" height="24" rx="4" />
  <text class="chosen" x="126" y="122">{t("bridge-picture-choice")}</text>
  <rect class="blank" x="126" y="139" width="120" height="6" rx="3" />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    max-width: 320px;
    user-select: none;
  }
  .window,
  .bar,
  .menu {
    fill: var(--surface-sunken);
    stroke: var(--border-strong);
  }
  .bar {
    fill: var(--surface-frame);
  }
  .menu {
    fill: var(--surface-raised);
  }
  .card {
    fill: var(--surface);
    stroke: var(--border);
  }
  .blank {
    fill: var(--border);
  }
  .menu ~ .blank {
    fill: var(--border-strong);
  }
  .halo,
  .choice {
    fill: var(--accent-tint);
    stroke: var(--accent-text);
  }
  .gear,
  .teeth {
    fill: none;
    stroke: var(--accent-text);
    stroke-width: 2.6;
  }
  .teeth {
    stroke-dasharray: 1;
  }
  text {
    fill: var(--text);
    font-size: var(--text-xs);
  }
  .caption {
    fill: var(--text-muted);
  }
  .heading {
    font-size: var(--text-md);
    font-weight: 600;
  }
  .chosen {
    fill: var(--accent-text);
    font-weight: 600;
  }
</style>
