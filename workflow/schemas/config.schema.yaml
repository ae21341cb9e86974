$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's configuration; docs/config.md explains each key.

$defs:
  count: {type: integer, minimum: 1}
  nodes: {type: integer, minimum: 2}
  positive: {type: number, exclusiveMinimum: 0}
  probability: {type: number, minimum: 0, maximum: 1}
  name: {type: string, pattern: '^[A-Za-z][A-Za-z0-9_-]*$'}
  names: {type: array, uniqueItems: true, items: {$ref: '#/$defs/name'}}
  set: {type: array, minItems: 1, uniqueItems: true}
  rule: {enum: [KK, KR, KI, RR]}
  rules: {$ref: '#/$defs/set', items: {$ref: '#/$defs/rule'}}
  model: {enum: [KK, KR, KI, RR, ER, GNP, BA, WS, COPY, HK, REWIRE, SBM]}
  start: {enum: [matching, random, tree]}
  weight: {enum: [degree, size]}
  measure: {enum: [d_measure, portrait, portrait_2019]}
  sweep:
    type: object
    additionalProperties: false
    required: [n, mean_degree]
    properties:
      n: {$ref: '#/$defs/set', items: {$ref: '#/$defs/nodes'}}
      mean_degree: {$ref: '#/$defs/set', items: {$ref: '#/$defs/positive'}}
  options:
    type: object
    additionalProperties: false
    properties:
      WS:
        type: object
        additionalProperties: false
        properties:
          rewiring: {$ref: '#/$defs/probability'}
          lattice: {enum: [exact, rounded]}
      COPY:
        type: object
        additionalProperties: false
        properties:
          copying: {$ref: '#/$defs/probability'}
      HK:
        type: object
        additionalProperties: false
        properties:
          triads: {$ref: '#/$defs/probability'}
    patternProperties:
      ^(KK|KR|KI|RR)$:
        type: object
        additionalProperties: false
        properties:
          start: {$ref: '#/$defs/start'}
          weight: {$ref: '#/$defs/weight'}
  network:
    type: [object, string, 'null']  # a string is a path
    additionalProperties: false
    dependentRequired: {source: [recipe], recipe: [source]}
    properties:
      title: {type: string, minLength: 1}
      path: {type: string, minLength: 1}
      multigraph: {type: boolean}
      separator: {type: string}
      header: {type: boolean}
      columns: {type: array, minItems: 2, maxItems: 2, items: {type: [string, integer]}}
      hash_sign: {enum: [name, comment]}
      source:
        type: object
        additionalProperties: false
        required: [files]
        dependentRequired: {urls: [sha256]}
        properties:
          files: {$ref: '#/$defs/set', items: {type: string, pattern: '^[^/\\.][^/\\]*$'}}
          sha256: {type: string, pattern: '^[0-9a-f]{64}$'}
          urls: {type: array, items: {type: string, pattern: '^https?://'}}
          origin: {type: string}
      recipe:
        type: object
        additionalProperties: false
        required: [name]
        properties:
          name: {enum: [alliances, heavy_rows, every_row, distinct_pairs]}
          period: {type: string}
          min_weight: {type: number}
          counts:
            type: object
            additionalProperties: false
            required: [n, m]
            properties:
              n: {$ref: '#/$defs/nodes'}
              m: {$ref: '#/$defs/count'}

type: object
additionalProperties: false
required: [seed, batch_size, threads, data, networks, fig1, fig2, fig3, fig4, fig5, tables, table2, audit, theory, rivals]
properties:
  seed: {type: integer, minimum: 0}
  batch_size: {$ref: '#/$defs/count'}
  threads: {$ref: '#/$defs/count'}

  data:
    type: object
    additionalProperties: false
    required: [mirror, required, timeout]
    properties:
      mirror: {type: [string, 'null']}
      required: {$ref: '#/$defs/names'}
      timeout: {$ref: '#/$defs/positive'}

  networks:
    type: object
    propertyNames: {$ref: '#/$defs/name'}
    additionalProperties: {$ref: '#/$defs/network'}

  fig1:
    type: object
    additionalProperties: false
    required: [rule, n, m, distances]
    properties:
      rule: {$ref: '#/$defs/rule'}
      n: {$ref: '#/$defs/nodes'}
      m: {type: integer, minimum: 1, maximum: 6}
      distances: {$ref: '#/$defs/set', items: {type: integer, minimum: 1, maximum: 6}}

  fig2:
    type: object
    additionalProperties: false
    required: [rules, n, mean_degree, degree_corrected]
    properties:
      rules: {$ref: '#/$defs/rules'}
      n: {$ref: '#/$defs/nodes'}
      mean_degree: {$ref: '#/$defs/positive'}
      degree_corrected: {type: boolean}

  fig3:
    type: object
    additionalProperties: false
    required: [rules, starts, n, mean_degree, weight, shortest_distance, power_law]
    properties:
      rules: {$ref: '#/$defs/rules'}
      starts: {$ref: '#/$defs/set', items: {$ref: '#/$defs/start'}}
      n: {$ref: '#/$defs/nodes'}
      mean_degree: {$ref: '#/$defs/positive'}
      weight: {$ref: '#/$defs/weight'}
      shortest_distance: {$ref: '#/$defs/count'}
      power_law:
        type: object
        additionalProperties: false
        required: [rule, k_min]
        properties:
          rule: {$ref: '#/$defs/rule'}
          k_min:
            type: object
            additionalProperties: false
            required: [matching, random, tree]
            properties:
              matching: {$ref: '#/$defs/count'}
              random: {$ref: '#/$defs/count'}
              tree: {$ref: '#/$defs/count'}

  fig4:
    type: object
    additionalProperties: false
    required: [rules, realizations, degree_sweep, size_sweep]
    properties:
      rules: {$ref: '#/$defs/rules'}
      realizations: {$ref: '#/$defs/count'}
      degree_sweep: {$ref: '#/$defs/sweep', properties: {n: {maxItems: 1}}}
      size_sweep: {$ref: '#/$defs/sweep', properties: {mean_degree: {maxItems: 1}}}

  fig5:
    type: object
    additionalProperties: false
    required: [models, realizations, d_measure_on, options]
    properties:
      models: {$ref: '#/$defs/set', items: {$ref: '#/$defs/model'}}
      realizations: {$ref: '#/$defs/count'}
      d_measure_on: {$ref: '#/$defs/names'}
      options: {$ref: '#/$defs/options'}

  tables:
    type: object
    additionalProperties: false
    required: [leiden_runs, pairs]
    properties:
      leiden_runs: {$ref: '#/$defs/count'}
      pairs: {enum: [all, connected]}

  table2:
    type: object
    additionalProperties: false
    required: [model, measure, bold]
    properties:
      model: {$ref: '#/$defs/model'}
      measure: {$ref: '#/$defs/measure'}
      bold:
        type: object
        additionalProperties: false
        required: [absolute, relative]
        properties:
          absolute: {$ref: '#/$defs/positive'}
          relative: {$ref: '#/$defs/positive'}

  audit:
    type: object
    additionalProperties: false
    required: [fig3_realizations, table2_realizations]
    properties:
      fig3_realizations: {$ref: '#/$defs/count'}
      table2_realizations: {$ref: '#/$defs/count'}

  theory:
    type: object
    additionalProperties: false
    required: [n, mean_degree]
    properties:
      n: {$ref: '#/$defs/nodes'}
      mean_degree: {type: number, minimum: 1, maximum: 100}

  rivals:
    type: object
    additionalProperties: false
    required: [bundled, models, realizations, measure]
    properties:
      bundled: {$ref: '#/$defs/names'}
      models: {$ref: '#/$defs/set', items: {$ref: '#/$defs/model'}}
      realizations: {type: integer, minimum: 2}
      measure: {$ref: '#/$defs/measure'}
