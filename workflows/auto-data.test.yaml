x-files: &files
  sales.csv: "\ufeffregion,amount,units\r\n\"North, upper\",10,1\r\nSouth,0.1,2\r\nSouth,0.2,(3)\r\nEast,,4\r\n"

cases:
  - name: profiles the file that the question names, and draws the chart
    files: *files
    inputs: {question: 分析一下sales.csv里哪个地区卖得最好}
    stubs:
      analyse:
        answer: North sells most.
        script: sum by region
        chart: {title: Sales <by> region, bars: [{label: North, value: 10}, {label: South, value: 0.3}]}
    expect:
      steps:
        profile:
          output_contains:
            - "| region | 0 | 3 |  |"
            - "| amount | 1 | 3 | min 0.1, median 0.2, max 10, sum 10.3 |"
            - '| units | 0 | 4 | none, as "(3)" is not a plain number |'
      outputs: {answer: North sells most., report: {contains: report.md}}

  - name: stops before any model is asked when the file is missing
    files: *files
    inputs: {data_file: costs.csv}
    expect:
      status: failed
      steps: {source: failed, analyse: skipped}
