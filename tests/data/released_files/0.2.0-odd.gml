graph [
  multigraph 1
  node [ id 0 label " a" ]
  node [ id 1 label "" ]
  node [ id 2 label "#N/A" ]
  node [ id 3 label "x" ]
  node [ id 4 label "7" ]
  edge [ source 0 target 1 weight 1e-05 ]
  edge [ source 1 target 2 weight 2.0 ]
  edge [ source 2 target 1 weight 3.0 ]
  edge [ source 2 target 4 weight 4.0 ]
]
