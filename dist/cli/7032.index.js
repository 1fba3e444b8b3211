"use strict";exports.id=7032,exports.ids=[7032,8678],exports.modules={82568:((R,$,e)=>{e.d($,{f:()=>P,j:()=>M});var h=e(88385),d=e(6255),E=e(38136);function M(o){return[...new Set([...Object.values(h.Rk).flat(),...Object.values(o.backends).flatMap(h.YD)])]}function P(o,m){const T=[...o.backend?[o.backend]:["anthropic","openai"],...Object.keys(o.backends),...Object.values(o.agents).map(({backend:w})=>w),...m?(0,E.S)(m).map(({action:w})=>w.backend):[]].flatMap(w=>w&&(0,d.go)(w,o)||[]);return[...new Set(T.flatMap(
h.YD))]}}),90039:((R,$,e)=>{e.d($,{Gj:()=>P,lJ:()=>m,zJ:()=>o});var h=e(58500),d=e(452);const E=30;let M=!1;function P(){return process.stdin.isTTY===!0&&process.stderr.isTTY===!0}async function o(){M&&(process.stdin.setRawMode(!0).resume(),await(0,h.setTimeout)(E),await(0,h.setImmediate)(),process.stdin.pause().setRawMode(!1)),M=!0}async function m(_,T,w=!1){if(T.yes)return!0;if(!P())throw new d.eb(`there is no terminal to ask: ${_}`,"Add --yes to go ahead.");const y=await e.e(6170).then(e.bind(
e,26170));await o();const i=await y.confirm({message:_,initialValue:w,output:process.stderr});if(y.isCancel(i))throw new d.cJ("cancelled");return i}}),22231:((R,$,e)=>{e.r($),e.d($,{compile:()=>w,updateReply:()=>y});var h=e(7876),d=e(22811),E=e(78884),M=e(75691),P=e(97238),o=e(38054),m=e(84395),_=e(48110),T=e(63803);const w=async(i,{check:p})=>{const c=await(0,E.U8)(),n=(0,h.V)(c,{check:p}),t=n.written.length+n.removed.length>0,s=(0,o.U9)(n.workflows.length,"workflow");return y(c,n,[t?`Compiled ${s}\
. Commit the result.`:`${s}, up to date.`])};function y(i,p,c,n={}){const{written:t,removed:s,diagnostics:r,faults:u,warnings:a}=p,l=!(0,d.C)(r)&&u.length===0,v=O=>(0,M.pS)(i,O),D=[...r.length>0?[(0,P.DO)(r,{pathOf:v,colors:_.i,columns:process.stdout.columns}),""]:[],...t.map(O=>`${_.i.green("wrote")}   ${(0,m.g$)(O)}`),...s.map(O=>`${_.i.red("removed")} ${(0,m.g$)(O)}`),...a.map(O=>`${_.i.yellow("warning")}: ${(0,m.g$)(O)}`),...u.map(({message:O})=>`${_.i.red("error")}: ${(0,m.g$)(O)}`),...new Set(
u.map(({fix:O})=>O)),...p.workflows.filter(({workflow:O})=>!O).map(({entry:O})=>`${(0,m.g$)(O)} does not compile.`),...l?c:[]];return{json:{ok:l,written:t,removed:s,faults:u,warnings:a,diagnostics:(0,P.Jc)(r),...n},text:D.join(`
`),exitCode:l?T.d.done:T.d.failed}}}),79521:((R,$,e)=>{e.r($),e.d($,{init:()=>v});var h=e(8239),d=e(7876),E=e(452),M=e(48750),P=e(78884),o=e(73024),m=e(76760),_=e(38815),T=e(42613),w=e(75691),y=e(20001),i=e(22641),p=e(96634);const c="skills/baton-workflows/",n=[".claude",".agents",".github"];function t(A,j){const f=new Map,g=(0,P.hH)(A.read),{path:b,text:L}=g??{path:"baton.yaml",text:p.yy},C=A.settings.github.builtins,W=[...new Set([...C,...j.map(i.XG)])];return W.some(K=>!C.includes(K))?f.set(b,
r(L,W)):g||f.set(b,L),!(0,h.hA)(A)&&(0,w.Dl)(A).every(({builtin:K})=>K)&&(f.set((0,i.cy)(p.W9),(0,i.KT)(p.W9,p.Gs)),(0,y.s)(A,(0,i.cy)(p.W9))||f.set((0,i.cy)(`${p.W9}.test`),p.gG)),f}function s({root:A}){if(n.some(g=>(0,o.existsSync)((0,m.join)(A,g,c))))return new Map;const j=[".claude","CLAUDE.md"].some(g=>(0,o.existsSync)((0,m.join)(A,g)))?".claude":".agents",f=[...T.C].filter(([g])=>g.startsWith(c));return new Map(f.map(([g,b])=>[`${j}/${g}`,b]))}function r(A,j){const f=(0,_.Tp)(A,{logLevel:"\
silent"});return(0,_.jh)(f.contents)?((0,_.jh)(f.get("github"))||f.set("github",f.createNode({})),f.setIn(["github","builtins"],f.createNode(j,{flow:!0})),f.toString({lineWidth:0,flowCollectionPadding:!1})):`${A}
github:
  builtins: [${j.join(", ")}]
`.trimStart()}var u=e(28540),a=e(90039),l=e(22231);const v=async(A,j)=>{const f=await(0,P.U8)();if(!(0,M.Z6)(f.root))throw new E.yo(`${f.cwd} is not in a git repository`,"Run `git init` first.");const g=new Map([...t(f,j.builtin??[]),...await O(f,j)]);(0,h.vB)(f.root,g);const b=await(0,P.U8)(),L=(0,d.V)(b),C=(0,u.M)(L.workflows,b.settings),{created:W,unconfirmed:U,warnings:K}=await I(b,C,j),S=[...g.keys(),...L.written],x=S.length+L.removed.length>0,k=[x&&"git add -A && git commit -m 'Set up Bato\
n' && git push",g.has((0,i.cy)(p.W9))&&`baton run ${p.W9}  # or from the Actions tab`,U.length>0&&`baton init --reviewer LOGIN  # as an admin: gives reviewers to ${U.join(", ")}`,"baton doctor  # checks environments and secrets"],N=[...W.map(B=>`The environment ${B} now has required reviewers.`),x?`
Next:`:"The files are up to date. Next:",...k.filter(Boolean).map(B=>`  ${B}`)],G={...L,written:S,warnings:[...L.warnings,...K]};return(0,l.updateReply)(b,G,N,{environments:W})};async function D(A,j){return(j.yes||(0,a.Gj)())&&(0,a.lJ)(A,j,!0)}async function O(A,j){const f=s(A),[g]=f.keys(),b=`Add ${g}, which teaches coding agents to write and run workflows?`;return g&&(j.skill||await D(b,j))?f:new Map}async function I(A,j,f){const g={created:[],unconfirmed:j,warnings:[]};if(j.length===0||!(f.reviewer||
f.yes||(0,a.Gj)()))return g;const{protectEnvironments:b,offerFor:L}=await Promise.all([e.e(9167),e.e(7935)]).then(e.bind(e,27935));try{const C=await L(A.root,j,f.reviewer);if(!C)return g;const W=`Make ${C.reviewers.join(", ")} the required reviewer of ${C.environments.join(", ")} on GitHub?`;return C.environments.length>0&&!f.reviewer&&!await D(W,f)?g:(await b(C,A.settings),{...g,created:C.environments,unconfirmed:[]})}catch(C){if(f.reviewer||!(C instanceof E.yo))throw C;return{...g,warnings:[`t\
he environments were not set up: ${C.message}. ${C.hint??""}`.trim()]}}}}),7876:((R,$,e)=>{e.d($,{V:()=>M});var h=e(11505),d=e(8239);const E="github.pages publishes the dashboard, with every run's inputs, outputs and logs. The site is public, even for a private repository, unless your plan restricts it.";function M(P,{check:o=!1}={}){const{root:m,settings:_}=P,{workflows:T,files:w}=(0,d.Fr)(P),y=o?[]:[...(0,d.z7)(w),..._.github.action?[]:(0,h.S)(m)];return(0,d.vB)(m,new Map(y)),{workflows:T,written:y.
filter(([,i])=>i!==null).map(([i])=>i),removed:y.filter(([,i])=>i===null).map(([i])=>i),diagnostics:(0,d.o)(T),faults:(0,d.xm)(P,o?w:w.filter(({state:i})=>i==="foreign")),warnings:_.github.pages&&!o?[E]:[]}}}),74399:((R,$,e)=>{e.d($,{B_:()=>y,DJ:()=>T,Dk:()=>i,E5:()=>p,Nx:()=>m,Ui:()=>n,ph:()=>E,qk:()=>c,u_:()=>w});var h=e(66686),d=e(46696);function E(t){const s=new WeakMap;return r=>{const u=s.get(r)??{value:t(r)};return s.set(r,u),u.value}}const M=({when:t})=>t!==void 0&&(0,h.A)(t).some(({kind:s})=>s===
"item"),P=E(t=>[{...t,forEach:void 0,dependsOn:[],after:[],runIf:"success",when:M(t)?t.when:void 0}]),o=new WeakMap,m=E(t=>{if(!t.forEach)return t;const s={...t,when:M(t)?void 0:t.when,retry:{maxAttempts:1,delay:0},onFail:"abort",onTimeout:void 0,timeout:void 0,fallbacks:[],standIn:void 0,degrade:void 0,artifacts:[],once:!1,passIfOutputContains:void 0};return o.set(s,P(t)),s}),_=E(t=>[{...t,after:[],runIf:"success"}]);function T(t,s={kind:"primary"}){const{action:r,forEach:u,standIn:a}=t;return u?
{type:"each",forEach:u,steps:o.get(t)??[]}:s.kind==="fallback"?t.fallbacks[s.index]??r:s.kind==="stand_in"&&a?{type:"stand_in",steps:_(a)}:s.kind==="skill"&&(0,d.i)(r)?{...r,skill:s.skill}:s.kind==="primary"&&s.model&&(0,d.i)(r)?{...r,model:s.model}:r}function w(t){return t.type==="workflow"||"steps"in t}function y(t){return t.type==="each"||t.type==="stand_in"?t.steps:(0,d.c9)(t)}const i=E(t=>{const s=new Map(t.map(({id:r})=>[r,[]]));for(const r of t)for(const u of new Set(r.after))s.get(u)?.push(
r.id);return s}),p=E(t=>{const s=new Map;for(const{step:r,parents:u}of(0,d.GG)(t.steps))u.some((l,v)=>l.action.type==="workflow"&&l.standIn!==(u[v+1]??r))||s.set(r.id,[...u,r].map(({id:l})=>l));return s}),c=E(t=>{const s=({step:u,path:a})=>p(t).get(u.id)?.join("/")===a,r=[...(0,d.GG)(t.steps)].filter(u=>u.step.action.type==="approve"&&s(u));return new Set(r.map(({step:u})=>u.id))}),n=E(t=>t.action.type==="approve"||(0,d.c9)(t.action).some(n))}),66686:((R,$,e)=>{e.d($,{A:()=>P,F:()=>M});var h=e(57975),
d=e(72974);const E=/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;function M(n,t){return w(m(n.expression,t))}function P(n){return o(n.expression)}function o(n){switch(n.kind){case"literal":return[];case"reference":return[n.reference];case"not":return o(n.operand);case"compare":return[n.left,n.right].flatMap(o);default:return n.operands.flatMap(o)}}function m(n,t){const s=r=>w(m(r,t));switch(n.kind){case"literal":return n.value;case"reference":return t(n.reference);case"not":return!s(n.operand);case"\
all":return n.operands.every(s);case"any":return n.operands.some(s);case"compare":return c(n.operator,m(n.left,t),m(n.right,t))}}function _(n){return(0,d.e1)(n).trim()}function T(n){return typeof n=="number"?n:typeof n=="string"&&E.test(n.trim())?Number(n):void 0}function w(n){return!["","false","null","[]","{}"].includes(_(n).toLowerCase())&&T(n)!==0}function y(n,t){return typeof n!="string"?typeof t=="string"?y(t,n):(0,h.isDeepStrictEqual)(n,t):typeof t=="number"?T(n)===t:typeof t=="boolean"?_(
n).toLowerCase()===String(t):typeof t=="object"&&t!==null?(0,h.isDeepStrictEqual)((0,d.qF)(n),t):_(n)===_(t)}function i(n,t){const[s,r]=[T(n),T(t)];if(s!==void 0||r!==void 0)return(s??Number.NaN)-(r??Number.NaN);if(typeof n!="string"||typeof t!="string")return Number.NaN;const[u,a]=[n.trim(),t.trim()];return u===""||a===""?Number.NaN:+(u>a)-+(u<a)}function p(n,t){if(Array.isArray(n))return n.some(r=>y(r,t));const s=(0,d.e1)(t);return(0,d.u4)(n)?Object.hasOwn(n,s):s!==""&&(0,d.e1)(n).includes(s)}
function c(n,t,s){switch(n){case"==":return y(t,s);case"!=":return!y(t,s);case"<":return i(t,s)<0;case"<=":return i(t,s)<=0;case">":return i(t,s)>0;case">=":return i(t,s)>=0;case"contains":return p(t,s)}}}),43719:((R,$,e)=>{e.d($,{c:()=>M});var h=e(64059),d=e(28877),E=e(5767);function M(P,o,m=()=>!1){const _=new d.kL(P,o),T=_.attempt(()=>(0,E.h)(_));_.throwIfFailed();const w=(y,i)=>y.kind==="scalar"?(0,h.a)(y,m(i)):y.kind==="list"?y.items.map((p,c)=>w(p,[...i,c])):Object.fromEntries(y.entries.map(
({key:p,value:c})=>[p.text,w(c,[...i,p.text])]));return T?w(T,[]):null}}),30112:((R,$,e)=>{e.d($,{Q:()=>T,Y:()=>w});var h=e(74399),d=e(452),E=e(80231),M=e(70968),P=e(46696),o=e(72974);const m=["output","fail","tokens"],_=[...m,"files"];function T([,...i]){const[p,...c]=typeof i[0]=="number"?i.slice(1):i;return p===void 0||p==="files"||c.length===0&&(p==="output"||p==="fail")}function w(i,p,c){if(i!==null&&!(0,o.u4)(i))throw new d.yo(`${c} must map step ids to answers`,"For example: review: APPRO\
VED");const n=[...(0,P.GG)(p.steps)],t=new Map([...n.map(({step:u})=>[u.id,u]).reverse(),...n.map(({path:u,step:a})=>[u,a])]),s=[],r=Object.entries(i??{}).map(([u,a])=>{const l=t.get(u);if(!l&&!(u==="prepare"&&p.prepare))throw new d.yo(`${c}: ${p.name} has no step "${u}"`,(0,M.a)(u,[...t.keys()],"`baton plan` lists the steps."));l&&(0,h.Ui)(l)&&s.push(u);const D=(Array.isArray(a)&&a.length>0?a:[a]).map(A=>y(A,`${c}: the stub for ${u}`)),O=l?.action.type==="user_input"?l.action.options:[],I=D.find(
({output:A,fail:j})=>O.length>0&&!j&&!O.includes(A));if(I)throw new d.yo(`${c}: "${I.output}" is not an option of ${u}`,(0,M.a)(I.output,O));return[u,D]});return{stubs:Object.fromEntries(r),ignored:s}}function y(i,p){if(!(0,o.u4)(i)||!m.some(l=>Object.hasOwn(i,l)))return{output:(0,o.e1)(i)};const c=Object.keys(i).find(l=>!_.includes(l));if(c!==void 0)throw new d.yo(`${p} has the unknown key "${c}"`,(0,M.a)(c,_));const{output:n="",fail:t=null,tokens:s=null,files:r}=i,u=s===null?void 0:(0,E.$)((0,o.
e1)(s));if(s!==null&&!(u!==void 0&&u>=0))throw new d.yo(`${p} has tokens that are not a number`,"For example: tokens: 1200");const a=t===null?!1:(0,E.y)((0,o.e1)(t))??(0,o.e1)(t);if(r!==void 0&&!(0,o.u4)(r))throw new d.yo(`${p} has files that are not a mapping`,"For example: files: {notes.txt: some text}");return{output:(0,o.e1)(n),fail:a===!0?"its stub says to fail":a||void 0,tokens:u,files:r&&Object.fromEntries(Object.entries(r).map(([l,v])=>[l,(0,o.e1)(v)]))}}}),28540:((R,$,e)=>{e.d($,{M:()=>d});
var h=e(86523);function d(E,M){const P=E.flatMap(({workflow:o})=>o?(0,h.qQ)(o,M).gates:[]);return[...new Map(P.map(({environment:o})=>[o.toLowerCase(),o])).values()]}}),22641:((R,$,e)=>{e.d($,{KT:()=>_,Rj:()=>T,XG:()=>y,cy:()=>m,mU:()=>w,xs:()=>i});var h=e(38815),d=e(452),E=e(42613),M=e(99298),P=e(70968),o=e(96634);function m(c){return`${M.o8}/${c}.yaml`}function _(c,n){return(0,h.As)({name:c})+n}function T(c,n){const t=o.QT.get(n);if(!t)throw new d.yo(`there is no template "${n}"`,(0,P.a)(n,o.QT.
keys()));return new Map([[m(c),_(c,t(c))]])}function w(c,n){const t=y(n),s=new Map([[m(c),p(E.C.get(`${t}.yaml`)??"",c)]]),r=E.C.get(`${t}.test.yaml`);return r===void 0?s:s.set(m(`${c}.test`),r)}function y(c){const n=c.replace(M.sD,""),t=[...E.C.keys()].flatMap(s=>/^([\w-]+)\.yaml$/.exec(s)?.[1]??[]);if(!t.includes(n))throw new d.yo(`there is no built-in workflow "${n}"`,(0,P.a)(n,t));return n}function i(c,n){if(!/^[a-z0-9][a-z0-9-]{0,63}$/.test(n))throw new d.yo(`"${n}" cannot name a workflow`,
"Use lower-case letters, digits and hyphens, at most 64.");const s=[...(0,M.D)(`${M.o8}/${n}`),m(`${n}.test`)].find(r=>c.read(r)!==void 0);if(s)throw new d.yo(`${s} exists already`,"Choose another name.")}function p(c,n){const t=(0,h.Tp)(c).get("name",!0),[s=0,r=0]=(0,h.jn)(t)&&t.range||[];return c.slice(0,s)+(0,h.As)(n).trimEnd()+c.slice(r)}}),96634:((R,$,e)=>{e.d($,{Gs:()=>E,QT:()=>w,W9:()=>h,gG:()=>M,yy:()=>d});const h="hello",d=`# Baton's settings. Every key is optional.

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
`,E=`description: Look at the repository in parallel, and ask for an approval if told to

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
`,M=`# Run these with \`baton test\`. The pull request check runs them too.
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
`,P=`description: Two commands, one after the other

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
`,o=`description: Build, write release notes, and publish once a person approves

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
`,m=`description: Summarise the week's commits every Monday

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
`,_=`description: Review each pull request and comment on it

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
`,T=y=>`description: Make a change that a comment asks for, until the tests pass

trigger: /${y}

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
`,w=new Map([["basic",()=>P],["release",()=>o],["schedule",()=>m],["pull-request",()=>_],["command",T]])}),20001:((R,$,e)=>{e.d($,{k:()=>p,s:()=>i});var h=e(452),d=e(43719),E=e(5133),M=e(99298),P=e(70968),o=e(72974),m=e(30112);const _=["name","files","inputs","env","event","pr","stubs","decisions","expect"],T=["status","path","steps","outputs","waiting","files"],w=["status","output","output_contains","attempts","iterations","via"],y=["approve","reject","answer","resume","skip","abort","force-pas\
s","reset-iteration"];function i({read:a},l){const v=l.replace(M.YN,"");for(const D of(0,M.D)(`${v}.test`)){const O=a(D);if(O!==void 0)return{path:D,text:O}}}function p({path:a,text:l},v){const D=(0,d.c)(a,l,I=>c(v,I)),O=r(Array.isArray(D)?D:s(D,a,["cases"]).cases);if(O.length===0)throw new h.yo(`${a} has no cases`,"List them under `cases:`.");return O.map((I,A)=>{const j=(0,o.e1)((0,o.u4)(I)&&I.name||`case ${A+1}`),f=`${a}, "${j}"`,g=s(I,f,_),{number:b,base:L="main",head:C=""}=s(g.pr,`${f}: pr`,
["number","base","head"]);return{name:j,files:g.files===void 0?void 0:u(s(g.files,`${f}: files`)),inputs:s(g.inputs,`${f}: inputs`),env:u(s(g.env,`${f}: env`)),origin:{event:g.event,pr:g.pr?{number:Number(b??1),base:(0,o.e1)(L),head:(0,o.e1)(C)}:void 0},stubs:(0,m.Y)(g.stubs??null,v,`${f}: stubs`).stubs,decisions:r(g.decisions).map(W=>t(W,`${f}: decisions`)),expect:n(g.expect,`${f}: expect`)}})}function c(a,l){const[v,...D]=l.slice(l.findIndex(I=>_.includes(String(I))));return v==="inputs"?(0,E.
AF)(a,D):v==="stubs"?(0,m.Q)(D):v!=="expect"?v!=="event":D.includes("contains")||D.includes("output_contains")||D.length<=(D[0]==="steps"?3:2)}function n(a,l){const{status:v,path:D,steps:O,outputs:I,waiting:A,files:j}=s(a,l,T),f=([g,b])=>[g,typeof b=="string"?{status:b.toLowerCase()}:s(b,`${l}: ${g}`,w)];return{status:v===void 0?void 0:(0,o.e1)(v).toLowerCase(),path:r(D).map(o.e1),steps:Object.fromEntries(Object.entries(s(O,`${l}: steps`)).map(f)),outputs:s(I,`${l}: outputs`),waiting:A===void 0?
void 0:r(A).map(o.e1),files:s(j,`${l}: files`)}}function t(a,l){const v=s(typeof a=="string"?{[a]:null}:a,l,[...y,"step"]),[D,O]=y.filter(I=>Object.hasOwn(v,I));if(!D||O)throw new h.yo(`${l}: each needs exactly one of ${y.join(", ")}`);return{choice:D,text:(0,o.e1)(v[D]??null)||void 0,step:v.step?(0,o.e1)(v.step):void 0}}function s(a,l,v){if(a==null)return{};if(!(0,o.u4)(a))throw new h.yo(`${l} must be a mapping of names to values`);const D=v&&Object.keys(a).find(O=>!v.includes(O)&&!O.startsWith(
"x-"));if(v&&D!==void 0)throw new h.yo(`${l}: "${D}" is not known here`,(0,P.a)(D,v));return a}function r(a){return Array.isArray(a)?a:a==null?[]:[a]}function u(a){return Object.fromEntries(Object.entries(a).map(([l,v])=>[l,(0,o.e1)(v)]))}})};
