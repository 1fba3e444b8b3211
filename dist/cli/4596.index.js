exports.id=4596,exports.ids=[4596,7336],exports.modules={57336:(y=>{let b=process||{},o=b.argv||[],d=b.env||{},h=!(d.NO_COLOR||o.includes("--no-color"))&&(!!d.FORCE_COLOR||o.includes("--color")||b.platform==="win32"||(b.stdout||{}).isTTY&&d.TERM!=="dumb"||!!d.CI),l=(c,e,u=c)=>i=>{let r=""+i,a=r.indexOf(e,c.length);return~a?c+g(r,e,u,a)+e:c+r+e},g=(c,e,u,i)=>{let r="",a=0;do r+=c.substring(a,i)+u,a=i+e.length,i=c.indexOf(e,a);while(~i);return r+c.substring(a)},f=(c=h)=>{let e=c?l:()=>String;return{
isColorSupported:c,reset:e("\x1B[0m","\x1B[0m"),bold:e("\x1B[1m","\x1B[22m","\x1B[22m\x1B[1m"),dim:e("\x1B[2m","\x1B[22m","\x1B[22m\x1B[2m"),italic:e("\x1B[3m","\x1B[23m"),underline:e("\x1B[4m","\x1B[24m"),inverse:e("\x1B[7m","\x1B[27m"),hidden:e("\x1B[8m","\x1B[28m"),strikethrough:e("\x1B[9m","\x1B[29m"),black:e("\x1B[30m","\x1B[39m"),red:e("\x1B[31m","\x1B[39m"),green:e("\x1B[32m","\x1B[39m"),yellow:e("\x1B[33m","\x1B[39m"),blue:e("\x1B[34m","\x1B[39m"),magenta:e("\x1B[35m","\x1B[39m"),cyan:e(
"\x1B[36m","\x1B[39m"),white:e("\x1B[37m","\x1B[39m"),gray:e("\x1B[90m","\x1B[39m"),bgBlack:e("\x1B[40m","\x1B[49m"),bgRed:e("\x1B[41m","\x1B[49m"),bgGreen:e("\x1B[42m","\x1B[49m"),bgYellow:e("\x1B[43m","\x1B[49m"),bgBlue:e("\x1B[44m","\x1B[49m"),bgMagenta:e("\x1B[45m","\x1B[49m"),bgCyan:e("\x1B[46m","\x1B[49m"),bgWhite:e("\x1B[47m","\x1B[49m"),blackBright:e("\x1B[90m","\x1B[39m"),redBright:e("\x1B[91m","\x1B[39m"),greenBright:e("\x1B[92m","\x1B[39m"),yellowBright:e("\x1B[93m","\x1B[39m"),blueBright:e(
"\x1B[94m","\x1B[39m"),magentaBright:e("\x1B[95m","\x1B[39m"),cyanBright:e("\x1B[96m","\x1B[39m"),whiteBright:e("\x1B[97m","\x1B[39m"),bgBlackBright:e("\x1B[100m","\x1B[49m"),bgRedBright:e("\x1B[101m","\x1B[49m"),bgGreenBright:e("\x1B[102m","\x1B[49m"),bgYellowBright:e("\x1B[103m","\x1B[49m"),bgBlueBright:e("\x1B[104m","\x1B[49m"),bgMagentaBright:e("\x1B[105m","\x1B[49m"),bgCyanBright:e("\x1B[106m","\x1B[49m"),bgWhiteBright:e("\x1B[107m","\x1B[49m")}};y.exports=f(),y.exports.createColors=f}),63648:((y,b,o)=>{
"use strict";o.d(b,{n:()=>g});const d=/token(?!s|iz)|secret(?!ar)|passw(?:or)?d|passphrase|credential|webhook|(?:api|access|private)key/,h=/(?:^|_)(?:pass|auth|pat|dsn|jwt|cookie|creds)(?:_\d+)?$|_(?:key|keys|pwd)$|(?:api|access|private)_key/,l=/_(?:file|path|dir|stdin|name|type|ttl|length|limit|count|helper|enabled)$|public_key|publishable/;function g(f){const c=f.replace(/([a-z\d])([A-Z])/g,"$1_$2").replace(/[^A-Za-z\d]+/g,"_").toLowerCase();return(d.test(c)||h.test(c))&&!l.test(c)}}),68465:((y,b,o)=>{
"use strict";o.d(b,{i:()=>l,t:()=>g});var d=o(57336);function h(f){return d.createColors(f.isTTY===!0&&!process.env.NO_COLOR&&process.env.TERM!=="dumb")}const l=h(process.stdout),g=h(process.stderr)}),49779:((y,b,o)=>{"use strict";o.r(b),o.d(b,{newWorkflow:()=>c});var d=o(75571),h=o(68465),l=o(45120),g=o(81087),f=o(54321);const c=async([e],{template:u,from:i})=>{if(u&&i)throw new d.eb("--template and --from cannot be used together","Leave one out.");const r=e??(i&&(0,l.XG)(i));if(!r)throw new d.
eb("the new workflow needs a name","For example: baton new nightly");const a=await(0,f.U8)();(0,l.xs)(a,r);const _=i?(0,l.mU)(r,i):(0,l.Rj)(r,u??"basic"),x=(0,g.Fq)({...a,read:t=>_.get(t)??a.read(t)},(0,l.cy)(r)),s=new Map([..._,...x]);(0,g.vB)(a.root,s);const n=[...s.keys()],m=`Edit ${(0,l.cy)(r)}, then try \`baton plan ${r}\` and \`baton run ${r}\`.`;return{json:{name:r,path:(0,l.cy)(r),written:n},text:[...n.map(t=>`${h.i.green("wrote")}   ${t}`),m].join(`
`)}}}),45120:((y,b,o)=>{"use strict";o.d(b,{Rj:()=>i,XG:()=>a,cy:()=>e,el:()=>u,mU:()=>r,xs:()=>_});var d=o(38815),h=o(75571),l=o(19044),g=o(44117),f=o(71387),c=o(1593);function e(s){return`${g.o8}/${s}.yaml`}function u(s,n){return(0,d.As)({name:s})+n}function i(s,n){const m=c.QT.get(n);if(!m)throw new h.yo(`there is no template "${n}"`,(0,f.a)(n,c.QT.keys()));return new Map([[e(s),u(s,m(s))]])}function r(s,n){const m=a(n),t=new Map([[e(s),x(l.C.get(`${m}.yaml`)??"",s)]]),p=l.C.get(`${m}.test.ya\
ml`);return p===void 0?t:t.set(e(`${s}.test`),p)}function a(s){const n=s.replace(g.sD,""),m=[...l.C.keys()].flatMap(t=>/^([\w-]+)\.yaml$/.exec(t)?.[1]??[]);if(!m.includes(n))throw new h.yo(`there is no built-in workflow "${n}"`,(0,f.a)(n,m));return n}function _(s,n){if(!/^[a-z0-9][a-z0-9-]{0,63}$/.test(n))throw new h.yo(`"${n}" cannot name a workflow`,"Use lower-case letters, digits and hyphens, at most 64.");const t=[...(0,g.D)(`${g.o8}/${n}`),e(`${n}.test`)].find(p=>s.read(p)!==void 0);if(t)throw new h.
yo(`${t} exists already`,"Choose another name.")}function x(s,n){const m=(0,d.Tp)(s).get("name",!0),[t=0,p=0]=(0,d.jn)(m)&&m.range||[];return s.slice(0,t)+(0,d.As)(n).trimEnd()+s.slice(p)}}),1593:((y,b,o)=>{"use strict";o.d(b,{Gs:()=>l,QT:()=>r,W9:()=>d,gG:()=>g,yy:()=>h});const d="hello",h=`# Baton's settings. Every key is optional.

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
`,l=`description: Look at the repository in parallel, and ask for an approval if told to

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
`,g=`# Run these with \`baton test\`. The pull request check runs them too.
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
`,f=`description: Two commands, one after the other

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
`,c=`description: Build, write release notes, and publish once a person approves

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
`,e=`description: Summarise the week's commits every Monday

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
`,u=`description: Review each pull request and comment on it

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
`,i=a=>`description: Make a change that a comment asks for, until the tests pass

trigger: /${a}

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
`,r=new Map([["basic",()=>f],["release",()=>c],["schedule",()=>e],["pull-request",()=>u],["command",i]])}),74173:((y,b,o)=>{"use strict";o.d(b,{d0:()=>f,lW:()=>g,sk:()=>c});var d=o(67040),h=o(10397),l=o(9891);function g({steps:u}){return[...(0,h.GG)(u)].some(({step:i})=>(0,l.Ro)(i).some(l.Bf))}function f({workspace:u,steps:i},r){const a=u==="checkout"?[...c(i)]:[];return a.length===0?[]:[{...r("","workspace"),severity:"warning",code:"agents-share-checkout",message:`agents that can write may act \
at once in the checkout, and undo each other's edits: ${a.map(d.TL).join(", ")}`,fix:'Remove this line, so that each works in a copy. Or order them, or give them "toolsets: [read]".'}]}function c(u){const i=new Set,r=(_,x)=>{const s=_.map(t=>({step:t,paths:a(t,x+t.id)})).filter(({paths:t})=>t.length>0),n=s.length>1?e(_):void 0,m=(t,p)=>n?.(t.id).has(p.id);for(const{step:t,paths:p}of s){const E=({step:w})=>w!==t&&!m(t,w)&&!m(w,t);if(s.some(E))for(const w of p)i.add(w)}return s.flatMap(({paths:t})=>t)},
a=(_,x)=>{const s=[...!_.exclusive&&(0,l.Ro)(_).some(l._S)?[x]:[],...r((0,h.c9)(_.action),`${x}/`),...r(_.standIn?[_.standIn]:[],`${x}/`)];if(_.forEach&&_.forEach.maxParallel!==1)for(const n of s)i.add(n);return s};return r(u,""),i}function e(u){const i=new Map(u.map(a=>[a.id,a.after])),r=new Map;return a=>{const _=r.get(a)??new Set(i.get(a));if(!r.has(a))for(const x of _)for(const s of i.get(x)??[])_.add(s);return r.set(a,_),_}}}),44582:((y,b,o)=>{"use strict";o.d(b,{I9:()=>_,c8:()=>a,qe:()=>x,
sO:()=>r,z3:()=>i});var d=o(75571),h=o(63648),l=o(5512),g=o(67040),f=o(71387),c=o(9339),e=o(94228);const u=/\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;function i(s,{mcpServers:n,mcpFileFault:m}){const t=(0,c.ZV)(n,s);if(t?.command||t?.url)return t;if(t)throw new d.yo(`the MCP server ${(0,g.TL)(s)} has no command and no url`,`Mend it in ${l.m}.`);const p=`no MCP server is named ${(0,g.TL)(s)}`;if(m)throw new d.yo(`${p}: ${m}`,"Mend the file.");const E=`Add it under mcp_servers in baton.yaml, o\
r to ${l.m}.`;throw new d.yo(p,(0,f.a)(s,Object.keys(n),E))}function r(s,n,m){const t=P=>P.replace(u,(T,M,k)=>{const B=m[M]||k;if(B!==void 0)return B;throw new d.yo(`the MCP server ${(0,g.TL)(s)} needs ${M}, which is not set`,`Set ${M} in the environment; on GitHub, add it as a repository secret.`)}),p=P=>Object.fromEntries(Object.entries(P).map(([T,M])=>[T,t(M)])),{command:E,args:w,url:v,headers:O}=n;return{...n,command:E&&t(E),args:w.map(t),env:p(n.env),url:v&&t(v),headers:p(O)}}function a({args:s,
env:n,url:m="",headers:t}){const p=(...E)=>E.flatMap(w=>Array.from(w.matchAll(u),([,v=""])=>v));return[...p(...Object.values(t)),...Object.entries(n).flatMap(([E,w])=>(0,h.n)(E)?p(w):[]),...p(...s,...Object.values(n),m).filter(h.n)]}function _({mcpServers:s},n){const m=(0,e.S)(n).flatMap(({action:t})=>t.mcp??[]);return[...new Set(m.flatMap(t=>(0,c.ZV)(s,t)??[]).flatMap(a))]}function x(s,n,m){return(0,e.S)(n).flatMap(({action:t,path:p,fallback:E})=>(t.mcp??[]).flatMap((w,v)=>{try{return i(w,s),[]}catch(O){
if(!(O instanceof d.yo))throw O;const{message:P,hint:T=""}=O;return[{...m(p,E?"fallbacks":`mcp.${v}`),severity:"error",code:"unknown-mcp-server",message:P,fix:T}]}}))}})};
