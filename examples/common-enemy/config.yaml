# A small follow-up study. It overrides only these keys of warpact's own config.yaml.

models:
  Enemy:
    function: enemy.py:common_enemy
    parameters: {q: 0.5}
    title: Common enemy
  Closed: {model: SHRINK, parameters: {closure: 0.3}}

networks:
  friends: {path: friends.csv, title: Karate club}
  bitcoin: null
  bitcoin_alpha: null
  internet: null

fig2: {rules: [KR, Enemy], n: 300, mean_degree: 6}
fig3: {rules: [KR, Enemy, BA], starts: [matching], n: 1000}
fig4:
  rules: [KR, Enemy, Closed]
  statistics: [lcc, clustering, modularity]
  realizations: 10
  degree_sweep: {n: [300], mean_degree: [2, 4, 6, 8, 10]}
  size_sweep: {n: [100, 200, 300, 400], mean_degree: [6]}
fig5:
  models: [KR, Enemy, Closed, ER]
  networks: [trade, friends]
  realizations: 30
table2: {model: [KR, Enemy]}
tables: {leiden_runs: 10}

figures:
  style: journal.mplstyle
  width: 3.4
  formats: [pdf, png, svg]
  colours: {Enemy: "#0072B2"}
