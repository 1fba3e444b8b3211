exports.id=4596,exports.ids=[4596,7336],exports.modules={57336:(function(M){let f=process||{},o=f.argv||[],m=f.env||{},g=!(m.NO_COLOR||o.includes("--no-color"))&&(!!m.FORCE_COLOR||o.includes("--color")||f.platform==="win32"||(f.stdout||{}).isTTY&&m.TERM!=="dumb"||!!m.CI),_=(u,e,h=u)=>c=>{let a=""+c,i=a.indexOf(e,u.length);return~i?u+b(a,e,h,i)+e:u+a+e},b=(u,e,h,c)=>{let a="",i=0;do a+=u.substring(i,c)+h,i=c+e.length,c=u.indexOf(e,i);while(~c);return a+u.substring(i)},w=(u=g)=>{let e=u?_:()=>String;
return{isColorSupported:u,reset:e("\x1B[0m","\x1B[0m"),bold:e("\x1B[1m","\x1B[22m","\x1B[22m\x1B[1m"),dim:e("\x1B[2m","\x1B[22m","\x1B[22m\x1B[2m"),italic:e("\x1B[3m","\x1B[23m"),underline:e("\x1B[4m","\x1B[24m"),inverse:e("\x1B[7m","\x1B[27m"),hidden:e("\x1B[8m","\x1B[28m"),strikethrough:e("\x1B[9m","\x1B[29m"),black:e("\x1B[30m","\x1B[39m"),red:e("\x1B[31m","\x1B[39m"),green:e("\x1B[32m","\x1B[39m"),yellow:e("\x1B[33m","\x1B[39m"),blue:e("\x1B[34m","\x1B[39m"),magenta:e("\x1B[35m","\x1B[39m"),
cyan:e("\x1B[36m","\x1B[39m"),white:e("\x1B[37m","\x1B[39m"),gray:e("\x1B[90m","\x1B[39m"),bgBlack:e("\x1B[40m","\x1B[49m"),bgRed:e("\x1B[41m","\x1B[49m"),bgGreen:e("\x1B[42m","\x1B[49m"),bgYellow:e("\x1B[43m","\x1B[49m"),bgBlue:e("\x1B[44m","\x1B[49m"),bgMagenta:e("\x1B[45m","\x1B[49m"),bgCyan:e("\x1B[46m","\x1B[49m"),bgWhite:e("\x1B[47m","\x1B[49m"),blackBright:e("\x1B[90m","\x1B[39m"),redBright:e("\x1B[91m","\x1B[39m"),greenBright:e("\x1B[92m","\x1B[39m"),yellowBright:e("\x1B[93m","\x1B[39m"),
blueBright:e("\x1B[94m","\x1B[39m"),magentaBright:e("\x1B[95m","\x1B[39m"),cyanBright:e("\x1B[96m","\x1B[39m"),whiteBright:e("\x1B[97m","\x1B[39m"),bgBlackBright:e("\x1B[100m","\x1B[49m"),bgRedBright:e("\x1B[101m","\x1B[49m"),bgGreenBright:e("\x1B[102m","\x1B[49m"),bgYellowBright:e("\x1B[103m","\x1B[49m"),bgBlueBright:e("\x1B[104m","\x1B[49m"),bgMagentaBright:e("\x1B[105m","\x1B[49m"),bgCyanBright:e("\x1B[106m","\x1B[49m"),bgWhiteBright:e("\x1B[107m","\x1B[49m")}};M.exports=w(),M.exports.createColors=
w}),47598:(function(M,f,o){"use strict";o.d(f,{DP:()=>i,KK:()=>x,ri:()=>p});var m=o(63648),g=o(62940);const _=/(?<=\bhttps?:\/\/)[^\s/"']*@|(?<=:\/\/)[^\s/"':]*:[^\s/"']*@/gi,b=/["']?(?:(?:\S*?\/\/|@)\S*?:|:)??([\w.-]+)["']?(?:[ \t]*[=:]|[ \t](?=[ \t]*\S))/,w=/"""[\s\S]*?"""|'''[\s\S]*?'''/,u=String.raw`(?:[|>][-+]?)?\r?(?:\n\1[ \t]+[^\s:=]+=*\r?$)+`,e=new RegExp(String.raw`^([ \t]*)${b.source}([ \t]*(?:${w.source}|${u}|.*))`,"gm"),h=/(?<=[{,])[ \t]*["']?([\w.-]+)["']?[ \t]*[=:][ \t]*("[^"\n]*"|'[^'\n]*'|[^\s,{}]+)[ \t]*,?/g,
c=/(?:^|[?&; ])([\w-]+)=[^\s&;]{6}/g,a=/^\s*"?\$\{\w+\}"?\s*$/;function i(n){return n.replace(_,"")}function p(n){const r=(s,t)=>((0,m.n)(s)||/^(extraheader|key|npmAuthIdent)$/i.test(s))&&!a.test(t);return i(n).replace(/<(servers|proxies|[\w.-]*(?:password|passphrase|token|secret)[\w.-]*)>.*?<\/\1>/gis,"").replace(e,(s,t,d,l)=>r(d,l)?"":s).replace(h,(s,t,d)=>r(t,d)?"":s).replace(/,(?=[ \t]*\})/g,"")}function x(n){const r=[...n.matchAll(c)].map(([,s=""])=>s);return(0,g.GY)(n).length>0||r.some(s=>(0,m.
n)(s)||/^pwd$/i.test(s))}}),63648:(function(M,f,o){"use strict";o.d(f,{n:()=>b});const m=/token(?!s|iz)|secret(?!ar)|passw(?:or)?d|passphrase|credential|webhook|(?:api|access|private)key/,g=/(?:^|_)(?:pass|auth|pat|dsn|jwt|cookie|creds)(?:_\d+)?$|_(?:key|keys|pwd)$|(?:api|access|private)_key/,_=/_(?:file|path|dir|stdin|name|type|ttl|length|limit|count|helper|enabled)$|public_key|publishable/;function b(w){const u=w.replace(/([a-z\d])([A-Z])/g,"$1_$2").replace(/[^A-Za-z\d]+/g,"_").toLowerCase();return(m.
test(u)||g.test(u))&&!_.test(u)}}),62940:(function(M,f,o){"use strict";o.d(f,{GY:()=>i,Ix:()=>x,R:()=>h,VF:()=>p});var m=o(31577);const g={"1password":"a 1Password token",anthropic:"an API key",aws:"an AWS key",github:"a GitHub token",linear:"a Linear token",npm:"an npm token",openai:"an API key",privatekey:"a private key",sendgrid:"a SendGrid key",shopify:"a Shopify token",slack:"a Slack token"},b=[["a private key",/-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\\](?=[\w\s\\+/=:,-]{60})(?:(?!-----(?:BEGIN|END) )[\w\s\\+/=:,-]){0,20000}(?:-----END [A-Z ]+-----)?/g],
["a GitHub token",/\b(?:gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255}|ghs_\d{1,20}_[\w.-]{100,4000})/g],["an AWS key",/(?<=secret_?access_?key["']?\s{0,3}[:=]\s{0,3}["']?)(?![\w+/]{0,40}EXAMPLE)[A-Za-z\d+/]{40}/gi],["a Google key",/\bAIza[\w-]{35}/g],["an API key",/(?<![\w-])sk-(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[A-Z])[\w-]{24,255}/g],["an API key",/\b(?:(?:[sr]k_live|npm|hf|gsk)_[A-Za-z\d]{24,255}|(?:glpat-|dckr_pat_|pypi-AgE)[\w-]{20,1000})/g],["a webhook's address",/(?<=\/(?:bot\/v2\/hook|api\/webhooks)\/)[\w/-]{30,255}/g]],
w=new RegExp("[\\w+-]".repeat(12)),u=/(:\/\/[^\s/:@"'\\]{0,100}:)(?![$<{%*]|pass(?:word)?@)([^\s/@"'\\]{6,200})@(?!localhost|127\.0\.0\.1)/gi,e="baton:not-a-secret",h=`if it is no secret, put "${e}" in a comment on that line`;let c;function a(){return m.a.flatMap(n=>{const r=g[n.meta.id.replace("@secretlint/secretlint-rule-","")];if(!r)return[];let s=[];const t={createTranslator:()=>l=>l,report({message:l,range:[E,y]}){l!=="AWSAccountID"&&l!=="AWSSecretAccessKey"&&s.push({start:E,end:y,what:r})}},
d=n.create(t,{enableIDScanRule:!0});return l=>(s=[],d.file({content:l,filePath:"text"}),s)})}function i(n){if(!w.test(n))return[];c??=a();const r=b.flatMap(([s,t])=>[...n.matchAll(t)].map(({0:d,index:l})=>({start:l,end:l+d.trimEnd().length,what:s})));return[...c.flatMap(s=>s(n)),...r]}function p(n){return n.includes("://")?[...n.matchAll(u)].map(({1:r="",2:s="",index:t})=>({start:t+r.length,end:t+r.length+s.length,what:"a password in a URL"})):[]}function x(n,r){const s=n.indexOf(`
`,r);return n.slice(n.lastIndexOf(`
`,r)+1,s<0?void 0:s).includes(e)}}),68465:(function(M,f,o){"use strict";o.d(f,{i:()=>_,t:()=>b});var m=o(57336);function g(w){return m.createColors(w.isTTY===!0&&!process.env.NO_COLOR&&process.env.TERM!=="dumb")}const _=g(process.stdout),b=g(process.stderr)}),49779:(function(M,f,o){"use strict";o.r(f),o.d(f,{newWorkflow:()=>u});var m=o(75571),g=o(68465),_=o(45120),b=o(81087),w=o(54321);const u=async([e],{template:h,from:c})=>{if(h&&c)throw new m.eb("--template and --from cannot be used together",
"Leave one out.");const a=e??(c&&(0,_.XG)(c));if(!a)throw new m.eb("the new workflow needs a name","For example: baton new nightly");const i=await(0,w.U8)();(0,_.xs)(i,a);const p=c?(0,_.mU)(a,c):(0,_.Rj)(a,h??"basic"),x=(0,b.Fq)({...i,read:t=>p.get(t)??i.read(t)},(0,_.cy)(a)),n=new Map([...p,...x]);(0,b.vB)(i.root,n);const r=[...n.keys()],s=`Edit ${(0,_.cy)(a)}, then try \`baton plan ${a}\` and \`baton run ${a}\`.`;return{json:{name:a,path:(0,_.cy)(a),written:r},text:[...r.map(t=>`${g.i.green("w\
rote")}   ${t}`),s].join(`
`)}}}),45120:(function(M,f,o){"use strict";o.d(f,{Rj:()=>c,XG:()=>i,cy:()=>e,el:()=>h,mU:()=>a,xs:()=>p});var m=o(38815),g=o(75571),_=o(19044),b=o(44117),w=o(71387),u=o(1593);function e(n){return`${b.o8}/${n}.yaml`}function h(n,r){return(0,m.As)({name:n})+r}function c(n,r){const s=u.QT.get(r);if(!s)throw new g.yo(`there is no template "${r}"`,(0,w.a)(r,u.QT.keys()));return new Map([[e(n),h(n,s(n))]])}function a(n,r){const s=i(r),t=new Map([[e(n),x(_.C.get(`${s}.yaml`)??"",n)]]),d=_.C.get(`${s}.t\
est.yaml`);return d===void 0?t:t.set(e(`${n}.test`),d)}function i(n){const r=n.replace(b.sD,""),s=[..._.C.keys()].flatMap(t=>/^([\w-]+)\.yaml$/.exec(t)?.[1]??[]);if(!s.includes(r))throw new g.yo(`there is no built-in workflow "${r}"`,(0,w.a)(r,s));return r}function p(n,r){if(!/^[a-z0-9][a-z0-9-]{0,63}$/.test(r))throw new g.yo(`"${r}" cannot name a workflow`,"Use lower-case letters, digits and hyphens, at most 64.");const t=[...(0,b.D)(`${b.o8}/${r}`),e(`${r}.test`)].find(d=>n.read(d)!==void 0);if(t)
throw new g.yo(`${t} exists already`,"Choose another name.")}function x(n,r){const s=(0,m.Tp)(n).get("name",!0),[t=0,d=0]=(0,m.jn)(s)&&s.range||[];return n.slice(0,t)+(0,m.As)(r).trimEnd()+n.slice(d)}}),1593:(function(M,f,o){"use strict";o.d(f,{Gs:()=>_,QT:()=>a,W9:()=>m,gG:()=>b,yy:()=>g});const m="hello",g=`# Baton's settings. Every key is optional.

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
`,_=`description: Look at the repository in parallel, and ask for an approval if told to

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
`,b=`# Run these with \`baton test\`. The pull request check runs them too.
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
`,w=`description: Two commands, one after the other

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
`,u=`description: Build, write release notes, and publish once a person approves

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
`,h=`description: Review each pull request and comment on it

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
`,c=i=>`description: Make a change that a comment asks for, until the tests pass

trigger: /${i}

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
`,a=new Map([["basic",()=>w],["release",()=>u],["schedule",()=>e],["pull-request",()=>h],["command",c]])}),74173:(function(M,f,o){"use strict";o.d(f,{d0:()=>w,lW:()=>b,sk:()=>u});var m=o(67040),g=o(10397),_=o(9891);function b({steps:h}){return[...(0,g.GG)(h)].some(({step:c})=>(0,_.Ro)(c).some(_.Bf))}function w({workspace:h,steps:c},a){const i=h==="checkout"?[...u(c)]:[];return i.length===0?[]:[{...a("","workspace"),severity:"warning",code:"agents-share-checkout",message:`agents that can write ma\
y act at once in the checkout, and undo each other's edits: ${i.map(m.TL).join(", ")}`,fix:'Remove this line, so that each works in a copy. Or order them, or give them "toolsets: [read]".'}]}function u(h){const c=new Set,a=(p,x)=>{const n=p.map(t=>({step:t,paths:i(t,x+t.id)})).filter(({paths:t})=>t.length>0),r=n.length>1?e(p):void 0,s=(t,d)=>r?.(t.id).has(d.id);for(const{step:t,paths:d}of n){const l=({step:E})=>E!==t&&!s(t,E)&&!s(E,t);if(n.some(l))for(const E of d)c.add(E)}return n.flatMap(({paths:t})=>t)},
i=(p,x)=>{const n=[...!p.exclusive&&(0,_.Ro)(p).some(_._S)?[x]:[],...a((0,g.c9)(p.action),`${x}/`),...a(p.standIn?[p.standIn]:[],`${x}/`)];if(p.forEach&&p.forEach.maxParallel!==1)for(const r of n)c.add(r);return n};return a(h,""),c}function e(h){const c=new Map(h.map(i=>[i.id,i.after])),a=new Map;return i=>{const p=a.get(i)??new Set(c.get(i));if(!a.has(i))for(const x of p)for(const n of c.get(x)??[])p.add(n);return a.set(i,p),p}}}),44582:(function(M,f,o){"use strict";o.d(f,{I9:()=>n,YU:()=>x,c8:()=>p,
qe:()=>r,sO:()=>i,z3:()=>a});var m=o(75571),g=o(47598),_=o(63648),b=o(5512),w=o(67040),u=o(71387),e=o(9339),h=o(94228);const c=/\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;function a(s,{mcpServers:t,mcpFileFault:d}){const l=(0,e.ZV)(t,s);if(l?.command||l?.url)return l;if(l)throw new m.yo(`the MCP server ${(0,w.TL)(s)} has no command and no url`,`Mend it in ${b.m}.`);const E=`no MCP server is named ${(0,w.TL)(s)}`;if(d)throw new m.yo(`${E}: ${d}`,"Mend the file.");const y=`Add it under mcp_serv\
ers in baton.yaml, or to ${b.m}.`;throw new m.yo(E,(0,u.a)(s,Object.keys(t),y))}function i(s,t,d){const l=P=>P.replace(c,(T,A,D)=>{const R=d[A]||D;if(R!==void 0)return R;throw new m.yo(`the MCP server ${(0,w.TL)(s)} needs ${A}, which is not set`,`Set ${A} in the environment; on GitHub, add it as a repository secret.`)}),E=P=>Object.fromEntries(Object.entries(P).map(([T,A])=>[T,l(A)])),{command:y,args:O,url:v,headers:k}=t;return{...t,command:y&&l(y),args:O.map(l),env:E(t.env),url:v&&l(v),headers:E(
k)}}function p({args:s,env:t,url:d="",headers:l}){const E=(...y)=>y.flatMap(O=>Array.from(O.matchAll(c),([,v=""])=>v));return[...E(...Object.values(l)),...Object.entries(t).flatMap(([y,O])=>(0,_.n)(y)?E(O):[]),...E(...s,...Object.values(t),d).filter(_.n)]}function x(s,t,d){const l=t.args.flatMap(O=>/^-*([\w-]+)=|^-+([\w-]+)$/.exec(O)?.slice(1).join("")??[]),E=[...Object.keys(t.env),...l],y=[...t.args,...Object.values(t.env)];return p(s).length>0||E.some(_.n)||y.some(O=>d((0,g.DP)(O))!==O)}function n({
mcpServers:s},t){const d=(0,h.S)(t).flatMap(({action:l})=>l.mcp??[]);return[...new Set(d.flatMap(l=>(0,e.ZV)(s,l)??[]).flatMap(p))]}function r(s,t,d){return(0,h.S)(t).flatMap(({action:l,path:E,fallback:y})=>(l.mcp??[]).flatMap((O,v)=>{try{return a(O,s),[]}catch(k){if(!(k instanceof m.yo))throw k;const{message:P,hint:T=""}=k;return[{...d(E,y?"fallbacks":`mcp.${v}`),severity:"error",code:"unknown-mcp-server",message:P,fix:T}]}}))}})};
