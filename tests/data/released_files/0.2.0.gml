graph [
  multigraph 1
  node [ id 0 label "=a" ]
  node [ id 1 label "b c" ]
  node [ id 2 label "&#233;" ]
  node [ id 3 label "lone" ]
  node [ id 4 label "a%20b" ]
  edge [ source 0 target 1 weight 1e-05 ]
  edge [ source 1 target 2 weight 2.0 ]
  edge [ source 2 target 1 weight 3.0 ]
  edge [ source 2 target 4 weight 4.0 ]
]
