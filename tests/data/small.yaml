# The whole workflow in miniature, on networks that tests/runs.py writes.
data: {mirror: null}
networks:
  war: null
  trade: null
  internet: null
  bitcoin_alpha: null
  toy:
    title: 'Toy $1 & <b>50%</b> a_b | *c*'
    path: toy.txt
fig2: {rules: [KK, KR], n: 60, mean_degree: 4}
fig3: {rules: [KK, KR], starts: [matching, tree], n: 300}
fig4:
  rules: [KR, RR]
  realizations: 3
  degree_sweep: {n: [100], mean_degree: [2, 4]}
  size_sweep: {n: [50, 100], mean_degree: [4]}
fig5: {models: [KR, KK, ER, BA], realizations: 4, d_measure_on: [toy]}
tables: {leiden_runs: 3}
audit: {fig3_realizations: 2, table2_realizations: 2}
theory: {n: 500, mean_degree: 4}
landscape: {n: 60, mean_degree: 4, divisions: 1, closures: [0, 0.5], realizations: 2, modularity_realizations: 1}
alliances: null  # tests/workflow/test_alliances.py runs it
rivals: {bundled: [nx_karate], models: [KR, HK, REWIRE], realizations: 4}
survey: {per_group: 1, domains: [protein], models: [KR, BA, ER], realizations: 19}
