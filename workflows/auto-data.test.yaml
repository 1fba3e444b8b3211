x-files: &files
  sales.csv: "\ufeffregion,amount,units\r\n\"North, upper\",10,1\r\nSouth,0.1,2\r\nSouth,0.2,(3)\r\nEast,,4\r\n"
x-counting: &counting
  method: A row is a sale.
  script: |
    rows=$(grep -c South "$FILE")
    echo '{"figures": {"share": 0.66667}, "chart": {"title": "Sales <by> region", "bars": [{"label": "South", "value": '$rows'}]}}'

cases:
  - name: profiles the file that the question names, and draws the chart
    files: *files
    inputs: {question: 分析一下sales.csv里哪个地区卖得最好}
    stubs:
      analyse: *counting
      answer: "1. South has 2 rows, or 66.7%."
    expect:
      steps:
        compute: {output_contains: '"value": 2'}
        profile:
          output_contains:
            - "| region | 0 | 3 |  |"
            - "| amount | 1 | 3 | min 0.1, median 0.2, max 10, sum 10.3 |"
            - '| units | 0 | 4 | none, as "(3)" is not a plain number |'
      outputs: {answer: {contains: South has 2 rows}, report: {contains: report.md}}

  - name: sends back a script with typed-in results, and an answer with a figure that was not computed
    files: *files
    inputs: {data_file: sales.csv}
    stubs:
      analyse: [{method: Memory., script: "echo '{\"figures\": {\"total\": 9999}}'"}, *counting]
      answer: ["Sales came to 9,999.", "Sales came to 10.3."]
    expect:
      steps: {computing: {iterations: 2}, writing: {iterations: 2}}
      outputs: {answer: Sales came to 10.3.}

  - name: stops before any model is asked when the file is missing
    files: *files
    inputs: {data_file: costs.csv}
    expect:
      status: failed
      steps: {source: failed, analyse: skipped}
