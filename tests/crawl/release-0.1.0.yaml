# Files, and the Tables that release 0.1.0 made of them. Its sample missed one file each of `lines` and `missed`.
files:
  events/a.json: "{\"id\": 1, \"tags\": [\"a\"]}\n"
  german/a.csv: !!binary |
    aWQ7b3J0O3ByZWlzCjE7S/ZsbjsyLDUK
  lines/0.csv: "id,s\n1,x\n"
  lines/1.csv: "id,s\n1,x\n"
  lines/10.csv: "id,s\n1,x\n"
  lines/11.csv: "id,s\n1,x\n"
  lines/12.csv: "id,s\n1,x\n"
  lines/13.csv: "id,s\n1,x\n"
  lines/14.csv: "id,s\n1,x\n"
  lines/15.csv: "id,s\n1,x\n"
  lines/16.csv: "id,s\n1,x\n"
  lines/2.csv: "id,s\n1,x\n"
  lines/3.csv: "id,s\n1,x\n"
  lines/4.csv: "id,s\n1,x\n"
  lines/5.csv: "id,s\n1,x\n"
  lines/6.csv: "id,s\n1,x\n"
  lines/7.csv: "id,s\n1,x\n"
  lines/8.csv: "id,s\n1,\"x\ny\"\n"
  lines/9.csv: "id,s\n1,x\n"
  missed/0.csv: "id\n1\n"
  missed/1.csv: "id\n1\n"
  missed/10.csv: "id\n1\n"
  missed/11.csv: "id\n1\n"
  missed/12.csv: "id\n1\n"
  missed/13.csv: "id\n1\n"
  missed/14.csv: "id\n1\n"
  missed/15.csv: "id\n1\n"
  missed/16.csv: "id\n1\n"
  missed/2.csv: "id\n1\n"
  missed/3.csv: "id\n1\n"
  missed/4.csv: "id\n1\n"
  missed/5.csv: "id\n1\n"
  missed/6.csv: "id\n1\n"
  missed/7.csv: "id\n1\n"
  missed/8.csv: "id,rare\n1,x\n"
  missed/9.csv: "id\n1\n"
  months/a.csv: "id,day\n1,13 Jan 2027\n"
  plain/dt=1/a.csv: "id,dt,price\n1,1,2.5\n"
  precise/a.parquet: !!binary |
    UEFSMRUEFRAVFEwVAhUAEgAACBwBAAAAAAAAABUGFQoVClwVAhUAFQIVEBUEFQASHBgIAQAAAAAA
    AAAYCAEAAAAAAAAAFgAoCAEAAAAAAAAAGAgBAAAAAAAAABERAAAAAgEBAgAVBBksNQAYBnNjaGVt
    YRUCABUEJQIYAmF0bIwSHDwAAAAAABYCGRwZHCYAHBUEGTUABhAZGAJhdBUCFgIWvgEWwgEmOCYI
    HBgIAQAAAAAAAAAYCAEAAAAAAAAAFgAoCAEAAAAAAAAAGAgBAAAAAAAAABERABksFQQVABUCABUA
    FRAVAgA8KQYZJgACAAAAFr4BFgImCBbCAQAZHBgMQVJST1c6c2NoZW1hGKwBLy8vLy8zZ0FBQUFR
    QUFBQUFBQUtBQXdBQmdBRkFBZ0FDZ0FBQUFBQkJBQU1BQUFBQ0FBSUFBQUFCQUFJQUFBQUJBQUFB
    QUVBQUFBVUFBQUFFQUFVQUFnQUJnQUhBQXdBQUFBUUFCQUFBQUFBQUFFS0VBQUFBQndBQUFBRUFB
    QUFBQUFBQUFJQUFBQmhkQUFBQUFBR0FBZ0FCZ0FHQUFBQUFBQURBQUFBQUFBPQAYIHBhcnF1ZXQt
    Y3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAgQEAAFBBUjE=
tables:
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.events}
  spec:
    database: lake
    name: events
    location: /lake/events/
    format: json
    columns:
    - {name: id, type: bigint}
    - {name: tags, type: array<string>}
    include: ['*.json']
  status: {files: 1, bytes: 25, partitions: 0}
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.german}
  spec:
    database: lake
    name: german
    location: /lake/german/
    format: csv
    options: {delimiter: ;, header: 'true', encoding: latin-1, fields: '["id", "ort", "preis"]', decimal: ','}
    columns:
    - {name: id, type: bigint}
    - {name: ort, type: string}
    - {name: preis, type: double}
    include: ['*.csv']
  status: {files: 1, bytes: 24, partitions: 0}
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.lines}
  spec:
    database: lake
    name: lines
    location: /lake/lines/
    format: csv
    options: {delimiter: ',', header: 'true', fields: '["id", "s"]'}
    columns:
    - {name: id, type: bigint}
    - {name: s, type: string}
    include: ['*.csv']
  status: {files: 17, bytes: 157, partitions: 0}
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.missed}
  spec:
    database: lake
    name: missed
    location: /lake/missed/
    format: csv
    options: {delimiter: ',', header: 'true', fields: '["id"]'}
    columns:
    - {name: id, type: bigint}
    include: ['*.csv']
  status: {files: 17, bytes: 92, partitions: 0}
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.months}
  spec:
    database: lake
    name: months
    location: /lake/months/
    format: csv
    options: {delimiter: ',', header: 'true', fields: '["id", "day"]'}
    columns:
    - {name: id, type: bigint}
    - {name: day, type: string}
    include: ['*.csv']
  status: {files: 1, bytes: 21, partitions: 0}
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.plain}
  spec:
    database: lake
    name: plain
    location: /lake/plain/
    format: csv
    options: {delimiter: ',', header: 'true', fields: '["id", "dt", "price"]'}
    columns:
    - {name: id, type: bigint}
    - {name: price, type: double}
    partitionKeys:
    - {name: dt, type: bigint}
    include: [dt=*/*.csv]
  status: {files: 1, bytes: 20, partitions: 1}
- apiVersion: runcue.dev/v1
  kind: Table
  metadata: {name: lake.precise}
  spec:
    database: lake
    name: precise
    location: /lake/precise/
    format: parquet
    columns:
    - {name: at, type: timestamp}
    include: ['*.parquet']
  status: {files: 1, bytes: 494, partitions: 0}
