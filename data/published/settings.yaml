# The paper's settings, as we read them, by their keys in config.yaml. Where a config has other
# values, the audit marks the rows that rest on them as not checked. No result is made from these.
networks.war.source.sha256: 19f5fba9e495647f888fb4d4b8f858a130fd1d7d10615c1783ae88b453b417c9
networks.war.recipe: {name: alliances, period: 96-99}
networks.trade.source.sha256: 85b32c47443c5f829487326f1e8ee402ac391f8927281cbff45259ea453a47b3
networks.trade.recipe: {name: heavy_rows, min_weight: 50000}
networks.bitcoin.source.files: [lt_graph.txt, au_graph.txt]
networks.bitcoin.recipe: {name: distinct_pairs, counts: {n: 1288, m: 6236}}
networks.internet.source.sha256: 2a2d7734517fb68ee0fc4f664bf4e374c15fc5c1bde9a2bd61726d30d0ae43dd
networks.internet.recipe: {name: every_row}
fig2.n: 1000
fig2.mean_degree: 10
fig3.n: 10000
fig3.mean_degree: 10
fig3.weight: size
fig3.shortest_distance: 2
fig3.power_law.k_min: {matching: 1, random: 2, tree: 2}
fig5.options.KK: null
fig5.options.KR: null
fig5.options.KI: null
fig5.options.RR: null
fig5.options.ER: {variant: gnp, isolated: remove}
fig5.options.BA: {links: rounded_up}
fig5.options.WS: {rewiring: 0.05, lattice: rounded}
tables.pairs: all
table2.model: KR
table2.measure: portrait
