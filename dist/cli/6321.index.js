"use strict";exports.id=6321,exports.ids=[6321],exports.modules={82568:((y,_,e)=>{e.d(_,{f:()=>h,j:()=>n});var c=e(88385),d=e(6255),u=e(38136);function n(a){return[...new Set([...Object.values(c.Rk).flat(),...Object.values(a.backends).flatMap(c.YD)])]}function h(a,p){const l=[...a.backend?[a.backend]:["anthropic","openai"],...Object.keys(a.backends),...Object.values(a.agents).map(({backend:o})=>o),...p?(0,u.S)(p).map(({action:o})=>o.backend):[]].flatMap(o=>o&&(0,d.go)(o,a)||[]);return[...new Set(l.flatMap(c.
YD))]}}),41304:((y,_,e)=>{e.r(_),e.d(_,{newWorkflow:()=>a});var c=e(8239),d=e(452),u=e(78884),n=e(22641),h=e(48110);const a=async([p],{template:g,from:l})=>{if(g&&l)throw new d.eb("--template and --from cannot be used together","Leave one out.");const o=p??(l&&(0,n.XG)(l));if(!o)throw new d.eb("the new workflow needs a name","For example: baton new nightly");const m=await(0,u.U8)();(0,n.xs)(m,o);const w=l?(0,n.mU)(o,l):(0,n.Rj)(o,g??"basic"),E=(0,c.Fq)({...m,read:i=>w.get(i)??m.read(i)},(0,n.cy)(
o)),t=new Map([...w,...E]);(0,c.vB)(m.root,t);const s=[...t.keys()],r=`Edit ${(0,n.cy)(o)}, then try \`baton plan ${o}\` and \`baton run ${o}\`.`;return{json:{name:o,path:(0,n.cy)(o),written:s},text:[...s.map(i=>`${h.i.green("wrote")}   ${i}`),r].join(`
`)}}}),22641:((y,_,e)=>{e.d(_,{KT:()=>g,Rj:()=>l,XG:()=>m,cy:()=>p,mU:()=>o,xs:()=>w});var c=e(38815),d=e(452),u=e(42613),n=e(99298),h=e(70968),a=e(96634);function p(t){return`${n.o8}/${t}.yaml`}function g(t,s){return(0,c.As)({name:t})+s}function l(t,s){const r=a.QT.get(s);if(!r)throw new d.yo(`there is no template "${s}"`,(0,h.a)(s,a.QT.keys()));return new Map([[p(t),g(t,r(t))]])}function o(t,s){const r=m(s),i=new Map([[p(t),E(u.C.get(`${r}.yaml`)??"",t)]]),f=u.C.get(`${r}.test.yaml`);return f===
void 0?i:i.set(p(`${t}.test`),f)}function m(t){const s=t.replace(n.sD,""),r=[...u.C.keys()].flatMap(i=>/^([\w-]+)\.yaml$/.exec(i)?.[1]??[]);if(!r.includes(s))throw new d.yo(`there is no built-in workflow "${s}"`,(0,h.a)(s,r));return s}function w(t,s){if(!/^[a-z0-9][a-z0-9-]{0,63}$/.test(s))throw new d.yo(`"${s}" cannot name a workflow`,"Use lower-case letters, digits and hyphens, at most 64.");const i=[...(0,n.D)(`${n.o8}/${s}`),p(`${s}.test`)].find(f=>t.read(f)!==void 0);if(i)throw new d.yo(`${i}\
 exists already`,"Choose another name.")}function E(t,s){const r=(0,c.Tp)(t).get("name",!0),[i=0,f=0]=(0,c.jn)(r)&&r.range||[];return t.slice(0,i)+(0,c.As)(s).trimEnd()+t.slice(f)}}),96634:((y,_,e)=>{e.d(_,{Gs:()=>u,QT:()=>o,W9:()=>c,gG:()=>n,yy:()=>d});const c="hello",d=`# Baton's settings. Every key is optional.

# The model or agent CLI for llm and agent steps: anthropic, openai, claude, codex, copilot, gemini or opencode.
# On GitHub its key is a repository secret, such as ANTHROPIC_API_KEY.
# backend: claude

# The budget of a workflow that sets none.
# resources: {max_tokens: 2000000, max_time: 7200, max_api_calls: 500}

# Run \`baton compile\` after a change here.
github:
  runs_on: ubuntu-latest
  # "environment" asks an environment's required reviewers. Use "comment" where your plan has none.
  approvals: environment
`,u=`description: Look at the repository in parallel, and ask for an approval if told to

inputs:
  - name: who
    description: Whom to greet
    default: world
  - name: ask
    description: Stop for an approval
    type: boolean
    default: false

steps:
  - id: files
    command: git ls-files | wc -l | tr -d ' '

  - id: latest
    command: git log -1 --format=%s

  - id: greet
    depends_on: [files, latest]
    command: |
      echo "Hello, {{who}}. Files: {{files.output}}. Latest commit: {{latest.output}}."

  - id: sign-off
    type: approve
    depends_on: [greet]
    when: "{{ask}} == true"
    prompt: "{{greet.output}} Go on?"

  - id: finish
    depends_on: [sign-off]
    command: echo Approved.

outputs:
  - name: greeting
    value: "{{greet.output}}"
`,n=`# Run these with \`baton test\`. The pull request check runs them too.
cases:
  - name: greets without asking
    inputs: {who: Ada}
    expect:
      steps:
        greet: {output_contains: "Hello, Ada."}
        sign-off: skipped

  - name: finishes once approved
    inputs: {ask: true}
    decisions: [approve]
    expect:
      steps: {finish: success}
`,h=`description: Two commands, one after the other

inputs:
  - name: who
    default: world

steps:
  - id: greet
    command: echo "Hello, {{who}}"

  - id: shout
    depends_on: [greet]
    command: echo {{greet.output}} | tr a-z A-Z

outputs:
  - name: greeting
    value: "{{shout.output}}"
`,a=`description: Build, write release notes, and publish once a person approves

steps:
  - id: build
    command: echo "Put your build and test commands here."

  - id: notes
    type: agent
    depends_on: [build]
    toolsets: [read, terminal]
    prompt: Write release notes for the commits since the last tag.

  - id: sign-off
    type: approve
    depends_on: [notes]
    prompt: |
      Publish with these notes?

      {{notes.output}}

  - id: publish
    depends_on: [sign-off]
    # secrets: [NPM_TOKEN]
    command: echo "Put your publish command here."

resources: {max_tokens: 500000, max_time: 1800, max_api_calls: 100}
`,p=`description: Summarise the week's commits every Monday

trigger:
  type: cron
  schedule: "7 8 * * 1"
  timezone: UTC

steps:
  - id: commits
    command: git log --since="1 week ago" --format="%an %s"

  - id: summary
    depends_on: [commits]
    when: "{{commits.output}} != null"
    prompt: |
      Summarise these commits in five bullet points:

      {{commits.output}}

outputs:
  - name: summary
    value: "{{summary.output}}"
`,g=`description: Review each pull request and comment on it

trigger:
  type: event
  event: pull_request

steps:
  - id: review
    type: agent
    toolsets: [read, terminal]
    prompt: Review what branch {{pr.head}} changes against {{pr.base}}. List only real faults.

  - id: post
    type: comment
    depends_on: [review]
    body: "{{review.output}}"

resources: {max_tokens: 500000, max_time: 1800, max_api_calls: 100}
`,l=m=>`description: Make a change that a comment asks for, until the tests pass

trigger: /${m}

inputs:
  - name: request
    description: What to change

steps:
  - id: work
    type: loop
    max_iterations: 3
    steps:
      - id: change
        type: agent
        prompt: "{{request}}"
      - id: tests
        type: gate
        command: npm test

  - id: propose
    type: open_pr
    depends_on: [work]
    title: "{{request}}"

resources: {max_tokens: 2000000, max_time: 7200, max_api_calls: 500}
`,o=new Map([["basic",()=>h],["release",()=>a],["schedule",()=>p],["pull-request",()=>g],["command",l]])})};
