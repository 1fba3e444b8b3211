"use strict";exports.id=6350,exports.ids=[6350],exports.modules={84763:((H,W,n)=>{n.d(W,{$Q:()=>x,CS:()=>t,DD:()=>w,EU:()=>g,LU:()=>i,Qj:()=>e,V0:()=>y,aY:()=>l,mG:()=>M,pI:()=>b,zH:()=>O});var $=n(43017),E=n(38220);const D=65e3,k=null,R=256,S="_Cut to fit GitHub's size limit._",m="\u200B",T=/^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;function P(s){return s.replace(/<(?=!--\s*baton)/gi,`<${m}`).replace(/^([^\S\n\u2028\u2029]*)(?=\/[^\s/*][^\s/]*(?!\S))/gm,`$1${m}`)}function C(s){return s.replace(/<(?=[a-z/!?])|(?<![a-z\d])@(?=\S)|&(?=#|\w+;)|!(?=\[)|\](?=:)/gi,
`$&${m}`)}function A(s,o){const c=(s.match(/`+/g)??[]).reduce((d,L)=>Math.max(d,L.length),0);return"`".repeat(Math.max(o,c+1))}function x(s,o){if(s.length<=o)return s;const c=s.slice(0,Math.ceil(o/2)).replace(new RegExp("\\p{Cs}$","u"),""),d=s.slice(s.length-Math.floor(o/2)).replace(new RegExp("^\\p{Cs}","u"),"");return`${c}
\u2026 ${(0,$.ai)(s.length-c.length-d.length)} characters left out \u2026
${d}`}function M(s){const o=C((0,E.TN)(s)).replace(/[\\`*_[\]<>~$#]|^[-+=]|(?<=^\d+)[.)]/g,"\\$&");return P(o)}function l(s){const o=(0,E.TN)(s).replace(/<(?=!--)/g,`<${m}`)||" ",c=A(o,1),d=c.length>1?" ":"";return`${c}${d}${o}${d}${c}`}function g(s,o=""){const c=P((0,E.g$)(s)).trimEnd(),d=A(c,3);return`${d}${/^[\w+#-]*/.exec(o)?.[0]}
${c}
${d}`}function v(s,o){const[,,c="",d=""]=T.exec(s)??[];return c.startsWith(o)&&d.trim()===""}function t(s){const o=(0,E.g$)(s).split(`
`),c=[];for(let d=0;d<o.length;d++){const L=o[d]??"",[,B="",U,N=""]=T.exec(L)??[];if(!U){c.push(C(L));continue}const G=++d;for(;d<o.length&&!v(o[d]??"",U);)d++;const z=o.slice(G,d).map(J=>J.startsWith(B)?J.slice(B.length):J);c.push(g(z.join(`
`),N.trim()))}return P(c.join(`
`)).trimEnd()}function i(s,o){const c=new Set(o.map(d=>d.trim().replace(/^@/,"").toLowerCase()));return t(s).replace(new RegExp(`@${m}([\\w-]+(?:/[\\w.-]*\\w)?)`,"g"),(d,L)=>c.has(L.toLowerCase())?`@${L}`:d)}function w(s){const o=[...(0,E.TN)(s).replace(/(?<!\w)@(?=\w)/g,`@${m}`)];return o.length>R?`${o.slice(0,R-1).join("")}\u2026`:o.join("")}function e(s,o){const c=d=>d.replace(/\\(?=\|)/g,`\\${m}`).replaceAll("|","\\|");return[s,s.map(()=>"---"),...o].map(d=>`| ${d.map(c).join(" | ")} |`).join(
`
`)}function O(s,o){return`<details><summary>${C((0,E.TN)(s)).replaceAll("&","&amp;").replaceAll("<","&lt;")}</summary>

${o}

</details>`}function y(...s){return s.filter(Boolean).join(`

`)}function I(s,o,c){if(c(s)<=o)return s;const d=[];let L=o-c(`

${S}`),B="",U=0;const N=(G,z)=>(G&&`
${G}`)+`

</details>`.repeat(z);for(const G of s.slice(0,o).split(`
`)){const z=B?v(G,B)?"":B:T.exec(G)?.[2]??"",J=B?0:Number(G.startsWith("<details"))-Number(G.startsWith("</details")),q=Math.max(0,U+J);if(c(`${G}
${N(z,q)}`)>L){const Z=G.slice(0,Math.max(0,(L-c(N(B,U)))/8)).replace(new RegExp("\\p{Cs}$","u"),"");Z.length>200&&d.push(`${B?Z:M(Z)}\u2026`);break}d.push(G),L-=c(G)+1,[B,U]=[z,q]}return`${d.join(`
`)}${N(B,U)}

${S}`}function b(s,o=0){return I(s,D-o,c=>c.length)}function u(s){return I(s,k-1,Buffer.byteLength)}}),93278:((H,W,n)=>{n.d(W,{G3:()=>T,Gj:()=>R,kA:()=>P,lJ:()=>m,zJ:()=>S});var $=n(58500),E=n(75571);const D=30;let k=!1;function R(){return process.stdin.isTTY===!0&&process.stderr.isTTY===!0}async function S(){k&&(process.stdin.setRawMode(!0).resume(),await(0,$.setTimeout)(D),await(0,$.setImmediate)(),process.stdin.pause().setRawMode(!1)),k=!0}async function m(C,A,x=!1){if(A.yes)return!0;if(!R())
throw new E.eb(`there is no terminal to ask: ${C}`,"Add --yes to go ahead.");return P((M,l)=>M.confirm({message:C,initialValue:x,output:l}))}async function T(C,A){return(A.yes===!0||R())&&m(C,A,!0)}async function P(C){const A=await n.e(6170).then(n.bind(n,26170));await S();const x=await C(A,process.stderr);if(typeof x=="symbol")throw new E.cJ("cancelled");return x}}),36312:((H,W,n)=>{n.r(W),n.d(W,{compile:()=>C,updateReply:()=>A});var $=n(43017),E=n(38220),D=n(68465),k=n(66875),R=n(42962),S=n(6696),
m=n(54321),T=n(68682),P=n(45764);const C=async(x,{check:M})=>{const l=await(0,m.U8)(),g=(0,k.V)(l,{check:M}),v=g.written.length+g.removed.length>0,t=(0,$.U9)(g.workflows.length,"workflow");return A(l,g,[v?`Compiled ${t}. Commit the result.`:`${t}, up to date.`])};function A(x,M,l,g={}){const{written:v,removed:t,diagnostics:i,faults:w,warnings:e}=M,O=!(0,R.C)(i)&&w.length===0,y=b=>(0,T.pS)(x,b),I=[...i.length>0?[(0,S.DO)(i,{pathOf:y,colors:D.i,columns:process.stdout.columns}),""]:[],...v.map(b=>`${D.
i.green("wrote")}   ${(0,E.g$)(b)}`),...t.map(b=>`${D.i.red("removed")} ${(0,E.g$)(b)}`),...e.map(b=>`${D.i.yellow("warning")}: ${(0,E.g$)(b)}`),...w.map(({message:b})=>`${D.i.red("error")}: ${(0,E.g$)(b)}`),...new Set(w.map(({fix:b})=>b)),...M.workflows.filter(({workflow:b})=>!b).map(({entry:b})=>`${(0,E.g$)(b)} does not compile.`),...O?l:[]];return{json:{ok:O,written:v,removed:t,faults:w,warnings:e,diagnostics:(0,S.Jc)(i),...g},text:I.join(`
`),exitCode:O?P.d.done:P.d.failed}}}),56350:((H,W,n)=>{n.r(W),n.d(W,{init:()=>ft});var $=n(75571),E=n(17336),D=n(38815),k=n(81087),R=n(54321),S=n(68682),m=n(61930),T=n(45120),P=n(1593);function C(h,r){const a=A(h,r);return!(0,k.hA)(h)&&(0,S.Dl)(h).every(({builtin:f})=>f)&&(a.set((0,T.cy)(P.W9),(0,T.el)(P.W9,P.Gs)),(0,m.s)(h,(0,T.cy)(P.W9))||a.set((0,T.cy)(`${P.W9}.test`),P.gG)),a}function A({read:h,settings:r},a){const _=(0,R.hH)(h),f=r.github.builtins,p=[...new Set([...f,...(a.builtins??[]).map(
T.XG)])];let j=_?.text??P.yy;return a.backend&&(j=x(j,["backend"],a.backend)),a.testCommand&&(j=x(j,["inputs","test_command"],a.testCommand)),a.approvals&&(j=x(j,["github","approvals"],a.approvals)),p.some(K=>!f.includes(K))&&(j=x(j,["github","builtins"],p)),new Map(j===_?.text?[]:[[_?.path??"baton.yaml",j]])}function x(h,[r,a],_){const f=(0,D.Tp)(h,{logLevel:"silent"});return(0,D.jh)(f.contents)?(a&&!(0,D.jh)(f.get(r))&&f.set(r,f.createNode({})),f.setIn(a?[r,a]:[r],Array.isArray(_)?f.createNode(
_,{flow:!0}):_),f.toString({lineWidth:0,flowCollectionPadding:!1})):`${h}
${(0,D.As)({[r]:a?{[a]:_}:_})}`.trimStart()}var M=n(74859),l=n(86151),g=n(66875),v=n(93278),t=n(35091),i=n(17450),w=n(43069),e=n(69563),O=n(20110);const y=6;async function I(h,r){const a=await Promise.all(r.map(_=>(0,e.LS)(h,_)));return r.filter((_,f)=>a[f]!=="reviewed")}async function b(h,r,a,_){if(a.length>y)throw new $.yo(`an environment takes at most ${y} reviewers`,"Name a team, as org/team.");const f=await Promise.all(a.map(p=>(0,e.dQ)(h,p)));try{for(const p of r)await(0,e.Wk)(h,p,f,_.github.
preventSelfReview);return!0}catch(p){if(p instanceof O.y&&p.status===422&&/billing plan/i.test(p.message))return!1;throw p}}function u({secret:h=[]}){const r=h.find(_=>!process.env[_]?.trim());if(r===void 0)return;const a=/^[A-Z_][A-Z0-9_]*$/.test(r)?r:"that name";throw new $.eb(`--secret takes the name of a variable, and none is set under ${a}`)}async function s({root:h,settings:r},a,_){const f={environments:[],secrets:[],allowedPulls:!1,needsCommentApprovals:!1,warnings:[]},p=async(Y,X,F)=>{try{
return await F()}catch(Q){if(X||!(Q instanceof $.yo))throw Q;f.warnings.push(`${Y}: ${Q.message}. ${Q.hint??""}`.trim());return}},j=_.reviewer??_.secret;if(!j&&!((_.yes||(0,v.Gj)())&&await(0,i.findRepository)(h)&&await(0,i.findToken)()))return f;const K=await p("nothing was set on GitHub",j,async()=>{const Y=await(0,i.connectFromCheckout)(h);if(await(0,w.qc)(Y))return Y;throw new $.yo("only an admin of the repository can set its secrets and reviewers","Use an admin's token.")});if(!K)return f;const V={
github:K,settings:r,loaded:a,workflows:a.flatMap(({workflow:Y})=>Y??[]),flags:_,done:f};return await p("no secret was set",_.secret,()=>o(V)),await p("Actions were not allowed to open pull requests",!1,()=>d(V)),await p("the environments were not set up",_.reviewer,()=>L(V)),f}async function o(h){const{github:r,flags:a,done:_}=h,p=a.secret?.map(j=>({name:j,value:process.env[j]??""}))??((0,v.Gj)()&&!a.yes?await c(h):[]);for(const{name:j,value:K}of p){const{setRepositorySecret:V}=await Promise.all(
[n.e(4768),n.e(6832)]).then(n.bind(n,6832));await V(r,j,K.trim()),_.secrets.push(j)}}async function c({github:h,workflows:r,settings:a,flags:_}){const f=(0,M.gg)(r,a).filter(({isModelKey:F})=>F),[{anyOf:p=[]}={}]=f.length>0?await(0,M.Jm)(h,f):[],j=`${h.repo.owner}/${h.repo.repo}`,K=p.find(F=>process.env[F]?.trim());if(K&&await(0,v.G3)(`Store your ${K} as a secret of ${j}? All who can push there can use it.`,_))return[{name:K,value:process.env[K]??""}];if(!p[0])return[];const V=`Paste a key to st\
ore as a secret of ${j} (${p.join(" or ")}), or press Enter to skip`,Y=(await(0,v.kA)((F,Q)=>F.password({message:V,output:Q}))).trim();if(Y==="")return[];if(p.length===1)return[{name:p[0],value:Y}];const X=p.map(F=>({value:F}));return[{name:await(0,v.kA)((F,Q)=>F.select({message:"Which is it?",options:X,output:Q})),value:Y}]}async function d({github:h,workflows:r,settings:a,flags:_,done:f}){const p=(0,M.vl)(r,a);if(!p||await(0,w.xp)(h))return;const j=`${p.name} opens pull requests. Allow GitHub \
Actions to create and approve them?`;await(0,v.G3)(j,_)&&(await(0,w.fK)(h),f.allowedPulls=!0)}async function L({github:h,loaded:r,settings:a,flags:_,done:f}){const p=await I(h,(0,M.M2)(r,a));if(p.length===0)return;const j=_.reviewer?.flatMap(V=>V.split(","))??[await(0,t.DQ)(h.api)],K=`Make ${j.join(", ")} the required reviewer of ${p.join(", ")} on GitHub?`;!_.reviewer&&!await(0,v.G3)(K,_)||(await b(h,p,j,a)?f.environments=p:f.needsCommentApprovals=!0)}var B=n(38220),U=n(10765),N=n(24673),G=n(44117);
const z=["fix","address","implement","fix-ci","auto-code-review","triage","weekly-report"],J=["fix","address"];function q(h){const r=(0,S.Dl)(h).filter(({builtin:a})=>a);return z.flatMap(a=>{const _=r.find(p=>p.name===a)?.entry,f=_&&(0,N.G)(_,h.read).workflow?.description;return f?[{name:a,description:f}]:[]})}async function tt({root:h,read:r},a){const _=(0,N.G)(`${G.sD}parts/test-command.yaml`,r).workflow?.steps[0]?.action;if(_?.type!=="terminal")throw new Error("parts/test-command no longer be\
gins with its command");const{exitCode:f,stdout:p}=await(0,U.R)({script:_.command.script,cwd:h,env:a});return f===0?p.trim():""}var Z=n(33829),st=n(85227);async function ot(h,r){if(r.yes||!(0,v.Gj)()||(0,k.hA)(h))return{builtins:r.builtin};const{settings:a}=h,_=r.builtin??await at(h),f=a.backend?void 0:await it(h),p=_.length>0&&a.inputs.test_command===void 0;return{builtins:_,backend:f,testCommand:p?await rt(h):void 0}}function at(h){const r=q(h).map(({name:f,description:p})=>({value:f,hint:p})),
a=J.filter(f=>r.some(({value:p})=>p===f)),_="Which built-in workflows should run on GitHub?";return(0,v.kA)((f,p)=>f.multiselect({message:_,options:r,initialValues:a,required:!1,output:p}))}function it({settings:h}){const r=(0,st.VS)(h,process.env)?.name,_=[...new Set([...Z.m9,...Object.keys(h.backends)])].map(p=>({value:p,hint:p===r?"found on this machine":void 0})),f="Which agent should do the model steps?";return(0,v.kA)((p,j)=>p.select({message:f,options:_,initialValue:r,output:j}))}async function rt(h){
const r=(0,B.TN)(await tt(h,process.env)),a=r?"Which command runs the tests?":"Which command runs the tests? None was found.",_=await(0,v.kA)((f,p)=>f.text({message:a,initialValue:r,output:p}));return _.trim()===r?void 0:_.trim()}var ct=n(36312),nt=n(65181);const ut="Add the skill that teaches coding agents to write and run workflows?",lt="This repository's plan has no required reviewers, so approvals are by comment: anyone with write access can answer `/baton approve`, unless the step lists its\
 `approvers`.",dt="CI on Baton's pull requests waits until someone with write access approves its runs. To have it start by itself, give Baton an App's token in github.token.",ft=async(h,r)=>{const a=await(0,R.U8)();if(!(0,E.Z6)(a.root))throw new $.yo(`${a.cwd} is not in a git repository`,"Run `git init` first.");if(r.skill&&!(r.builtin||r.reviewer||r.secret))return pt(a);u(r);const _=C(a,await ot(a,r)),f=r.skill||!(0,l.sC)(a.root)&&await(0,v.G3)(ut,r);let{project:p,update:j}=await et(a,new Map(
[..._,...f?(0,l.ns)(a.root):[]]));const K=await s(p,j.workflows,r);K.needsCommentApprovals&&({project:p,update:j}=await et(p,A(p,{approvals:"comment"}),j));const V=await(0,nt.examine)({}),Y=j.workflows.flatMap(({workflow:gt})=>gt??[]),X=[...mt(K),`
${(0,nt.verdictText)(V)}`,...(0,M.vl)(Y,p.settings)?[`
${dt}`]:[],...ht(p,j)],{environments:F,secrets:Q,warnings:_t}=K,wt={...j,warnings:[...j.warnings,..._t]};return(0,ct.updateReply)(p,wt,X,{environments:F,secrets:Q,checks:V})};function pt({root:h}){const r=(0,l.ns)(h);(0,k.vB)(h,r);const a=[...r.keys()],_=a.length>0?a.map(f=>`wrote   ${f}`).join(`
`):"The skill is installed.";return{json:{ok:!0,written:a},text:_}}async function et({root:h},r,a){(0,k.vB)(h,r);const _=await(0,R.U8)(),f=(0,g.V)(_),p=[...new Set([...a?.written??[],...r.keys(),...f.written])];return{project:_,update:{...f,written:p,removed:[...a?.removed??[],...f.removed]}}}function mt({secrets:h,allowedPulls:r,environments:a,needsCommentApprovals:_}){return[...h.map(f=>`The repository now has the secret ${f}.`),...r?["Actions may now open pull requests."]:[],...a.map(f=>`The \
environment ${f} now has required reviewers.`),..._?[lt]:[]]}function ht({settings:h},{written:r,removed:a}){if(r.length+a.length===0)return[`
The files are up to date.`];const _=new Set([...r,...a].map(j=>j.replace(/^(\.\w+\/\w+|[^/]+)\/.*/,"$1"))),f=h.github.builtins.includes("fix")?"  Then comment on an issue: /fix":r.includes((0,T.cy)(P.W9))&&`  baton run ${P.W9}  # or from the Actions tab`;return[`
Next:`,`  git add ${[..._].join(" ")} && git commit -m 'Set up Baton' && git push`,...f?[f]:[]]}}),35091:((H,W,n)=>{n.d(W,{Cr:()=>T,DQ:()=>b,E4:()=>P,Ex:()=>O,Iw:()=>l,MU:()=>e,ZA:()=>y,lB:()=>A,rR:()=>C,rZ:()=>i,xI:()=>S,xL:()=>R});var $=n(84763),E=n(31922),D=n(20110);const k="github-actions[bot]";function R(u){return`<!-- baton:${u.replace(/[^\w/.:-]|-(?=-)/gu,s=>s==="-"?"%2D":encodeURIComponent(s))} -->`}function S(u,s,o){const c=o?`<!-- baton-note ${Buffer.from(JSON.stringify(o)).toString("b\
ase64")} -->
`:"",d=`${R(u)}
${c}`;return d+(0,$.pI)(s,d.length)}const m=/^<!-- baton:\S+ -->\r?\n?(?:<!-- baton-note (\S+) -->\r?\n?)?/;function T(u,s){try{return s.parse(JSON.parse(Buffer.from(m.exec(u??"")?.[1]??"","base64").toString()))}catch{return}}function P(u){return m.exec(u??"")?.[0]??""}function C(u){return(u??"").replace(m,"")}async function A(u,s){const{api:o,repo:c}=u,{issue:d,key:L,body:B}=s,U=async N=>(await o.rest.issues.createComment({...c,issue_number:d,body:S(L,B),...N})).data;return await x(u,s)??M(await(0,E.
Ur)(U,()=>g(u,d,L)))}async function x(u,{issue:s,key:o,body:c}){const{api:d,repo:L}=u,B=S(o,c),U=await g(u,s,o),N=U&&U.body!==B?await(0,E.F2)(d.rest.issues.updateComment({...L,comment_id:U.id,body:B})):U;return N&&M(N)}function M({id:u,html_url:s}){return{id:u,url:s}}async function*l({api:u,repo:s},o){const c=u.paginate.iterator(u.rest.issues.listComments,{...s,issue_number:o,per_page:100});for await(const{data:d}of c)yield*d}async function g(u,s,o){for await(const c of l(u,s))if(await e(u.api,c,
o))return c}async function v({api:u,repo:s},{id:o,isOnLine:c}){const d={...s,comment_id:o},L=c?await unlessMissing(u.rest.pulls.getReviewComment(d)):await unlessMissing(u.rest.issues.getComment(d));if(!L)return;const B="pull_request_url"in L?L.pull_request_url:L.issue_url;return{user:L.user?.login??"",body:L.body??"",issue:Number(B.split("/").at(-1)),at:Date.parse(L.created_at),isEdited:L.updated_at!==L.created_at}}function t({at:u}){return u+999}function i(u){return typeof u=="string"&&u.startsWith(
"<!-- baton:")}async function w(u,s){const o=[];for await(const{body:c}of l(u,s))o.push(.../^<!-- baton:(\S+) -->/.exec(c??"")?.slice(1)??[]);return o}async function e(u,{body:s,user:o},c){return s?.startsWith(R(c))===!0&&O(u,o)}async function O(u,s){return s!==null&&(s.login===k||s.login===await b(u))}async function y(u,s,o){for(const c of s)if(await e(u,c,o))return c}const I=new WeakMap;function b(u){const s=I.get(u)??u.rest.users.getAuthenticated().then(({data:o})=>o.login,async o=>{if(!(o instanceof
D.y)||o.status!==403)throw o;return(await u.graphql("{ viewer { login } }")).viewer.login});return I.set(u,s),s}}),82164:((H,W,n)=>{n.d(W,{B_:()=>x,Dk:()=>M,E5:()=>l,Nx:()=>m,SM:()=>P,Ui:()=>v,ph:()=>D,qk:()=>g,u_:()=>A,w8:()=>C});var $=n(77043),E=n(10397);function D(t){const i=new WeakMap;return w=>{const e=i.get(w)??{value:t(w)};return i.set(w,e),e.value}}const k=({when:t})=>t!==void 0&&(0,$.A)(t).some(({kind:i})=>i==="item"),R=D(t=>[{...t,forEach:void 0,dependsOn:[],after:[],runIf:"success",when:k(
t)?t.when:void 0}]),S=new WeakMap,m=D(t=>{if(!t.forEach)return t;const i={...t,when:k(t)?void 0:t.when,retry:{maxAttempts:1,delay:0},onFail:"abort",onTimeout:void 0,timeout:void 0,fallbacks:[],standIn:void 0,degrade:void 0,artifacts:[],once:!1,passIfOutputContains:void 0};return S.set(i,R(t)),i}),T=D(t=>[{...t,after:[],runIf:"success"}]);function P(t,i={kind:"primary"}){const{action:w,forEach:e,standIn:O}=t;return e?{type:"each",forEach:e,steps:S.get(t)??[]}:i.kind==="fallback"?t.fallbacks[i.index]??
w:i.kind==="stand_in"&&O?{type:"stand_in",steps:T(O)}:(0,E.i)(w)?i.kind==="skill"?{...C(w,i.chosen),skill:i.skill}:i.kind==="primary"?C(C(w,i.chosen),i):w:w}function C(t,{model:i,backend:w}={}){return w!==void 0?{...t,backend:w,model:i,templates:void 0}:i===void 0?t:{...t,model:i}}function A(t){return t.type==="workflow"||"steps"in t}function x(t){return t.type==="each"||t.type==="stand_in"?t.steps:(0,E.c9)(t)}const M=D(t=>{const i=new Map(t.map(({id:w})=>[w,[]]));for(const w of t)for(const e of new Set(
w.after))i.get(e)?.push(w.id);return i}),l=D(t=>{const i=new Map;for(const{step:w,parents:e}of(0,E.GG)(t.steps))e.some((y,I)=>y.action.type==="workflow"&&y.standIn!==(e[I+1]??w))||i.set(w.id,[...e,w].map(({id:y})=>y));return i}),g=D(t=>{const i=({step:e,path:O})=>l(t).get(e.id)?.join("/")===O,w=[...(0,E.GG)(t.steps)].filter(e=>e.step.action.type==="approve"&&i(e));return new Set(w.map(({step:e})=>e.id))}),v=D(t=>t.action.type==="approve"||(0,E.c9)(t.action).some(v))}),45120:((H,W,n)=>{n.d(W,{Rj:()=>P,
XG:()=>A,cy:()=>m,el:()=>T,mU:()=>C,xs:()=>x});var $=n(38815),E=n(75571),D=n(19044),k=n(44117),R=n(71387),S=n(1593);function m(l){return`${k.o8}/${l}.yaml`}function T(l,g){return(0,$.As)({name:l})+g}function P(l,g){const v=S.QT.get(g);if(!v)throw new E.yo(`there is no template "${g}"`,(0,R.a)(g,S.QT.keys()));return new Map([[m(l),T(l,v(l))]])}function C(l,g){const v=A(g),t=new Map([[m(l),M(D.C.get(`${v}.yaml`)??"",l)]]),i=D.C.get(`${v}.test.yaml`);return i===void 0?t:t.set(m(`${l}.test`),i)}function A(l){
const g=l.replace(k.sD,""),v=[...D.C.keys()].flatMap(t=>/^([\w-]+)\.yaml$/.exec(t)?.[1]??[]);if(!v.includes(g))throw new E.yo(`there is no built-in workflow "${g}"`,(0,R.a)(g,v));return g}function x(l,g){if(!/^[a-z0-9][a-z0-9-]{0,63}$/.test(g))throw new E.yo(`"${g}" cannot name a workflow`,"Use lower-case letters, digits and hyphens, at most 64.");const t=[...(0,k.D)(`${k.o8}/${g}`),m(`${g}.test`)].find(i=>l.read(i)!==void 0);if(t)throw new E.yo(`${t} exists already`,"Choose another name.")}function M(l,g){
const v=(0,$.Tp)(l).get("name",!0),[t=0,i=0]=(0,$.jn)(v)&&v.range||[];return l.slice(0,t)+(0,$.As)(g).trimEnd()+l.slice(i)}}),86151:((H,W,n)=>{n.d(W,{h7:()=>l,ns:()=>M,pX:()=>v,sC:()=>x});var $=n(73024),E=n(76760),D=n(38815),k=n(75571),R=n(19044),S=n(67024),m=n(62759),T=n(93209);const P="skills/baton-workflows/SKILL.md",C=[".claude",".agents"],A="scripts/baton.cjs";function x(t){return[...C,".github"].some(i=>(0,$.existsSync)((0,E.join)(t,i,P)))}function M(t){const i=C.map(w=>`${w}/${P}`).filter(
w=>!(0,$.existsSync)((0,E.join)(t,w)));return new Map(i.map(w=>[w,R.C.get(P)??""]))}function l(){const t=(0,T.Z)();if(!(0,$.existsSync)((0,E.join)(t,"dist/cli/index.js")))throw new k.yo("this copy of Baton has no dist/ to export","Run `npm run bundle` in its source.");const i=(0,m.mz)(t,"docs").filter(e=>e.endsWith(".md")),w=["action.yml","LICENSE",...(0,m.mz)(t,"dist"),...i];return new Map([["SKILL.md",g(R.C.get(P)??"")],[A,`require("./dist/cli/index.js");
`],...w.map(e=>[`scripts/${e}`,(0,$.readFileSync)((0,E.join)(t,e),"utf8")])])}function g(t){const i=(0,D.As)({version:S.x,metadata:{openclaw:{requires:{bins:["node","git","bash"]}}}}),w=["Baton is inside this skill, and needs no install. Wherever a command begins with `baton`, run",`\`node SKILL_FOLDER/${A}\` in its place, from the git repository that you work in. SKILL_FOLDER is the`,"folder that holds this file. The manual is in `scripts/docs/`."].join(`
`);return t.replace(/\n---\n\n(#.*\n)/,(e,O)=>`
${i}---

${O}
${w}
`)}function v(t,i){if(!(0,$.existsSync)(t)||(0,$.readdirSync)(t).length===0)return[];if(!(0,$.existsSync)((0,E.join)(t,A)))throw new k.yo(`${t} holds other files`,"Name a new or empty folder, or an earlier export.");return["scripts/dist","scripts/docs"].flatMap(w=>(0,m.mz)(t,w)).filter(w=>!i.has(w))}}),1593:((H,W,n)=>{n.d(W,{Gs:()=>D,QT:()=>C,W9:()=>$,gG:()=>k,yy:()=>E});const $="hello",E=`# Baton's settings. Every key is optional.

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
`,D=`description: Look at the repository in parallel, and ask for an approval if told to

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
`,k=`# Run these with \`baton test\`. The pull request check runs them too.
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
`,R=`description: Two commands, one after the other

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
`,S=`description: Build, write release notes, and publish once a person approves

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
`,T=`description: Review each pull request and comment on it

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
`,P=A=>`description: Make a change that a comment asks for, until the tests pass

trigger: /${A}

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
`,C=new Map([["basic",()=>R],["release",()=>S],["schedule",()=>m],["pull-request",()=>T],["command",P]])}),61930:((H,W,n)=>{n.d(W,{k:()=>M,s:()=>x});var $=n(75571),E=n(22322),D=n(5396),k=n(77120),R=n(44117),S=n(71387),m=n(9339);const T=["name","files","inputs","env","event","pr","last_run","stubs","decisions","expect"],P=["status","path","steps","outputs","waiting","files"],C=["status","output","output_contains","attempts","iterations","via"],A=["approve","revise","reject","answer","resume","ski\
p","abort","force-pass","reset-iteration"];function x({read:e},O){const y=O.replace(R.YN,"");for(const I of(0,R.D)(`${y}.test`)){const b=e(I);if(b!==void 0)return{path:I,text:b}}}function M({path:e,text:O},y){const I=(0,D.c)(e,O,u=>l(y,u)),b=i(Array.isArray(I)?I:t(I,e,["cases"]).cases);if(b.length===0)throw new $.yo(`${e} has no cases`,"List them under `cases:`.");return b.map((u,s)=>{const o=(0,m.e1)((0,m.u4)(u)&&u.name||`case ${s+1}`),c=`${e}, "${o}"`,d=t(u,c,T),{number:L,base:B="main",head:U=""}=t(
d.pr,`${c}: pr`,["number","base","head"]);return{name:o,files:d.files===void 0?void 0:w(t(d.files,`${c}: files`)),inputs:t(d.inputs,`${c}: inputs`),env:w(t(d.env,`${c}: env`)),origin:{event:d.event,pr:d.pr?{number:Number(L??1),base:(0,m.e1)(B),head:(0,m.e1)(U)}:void 0},lastOutputs:t(d.last_run,`${c}: last_run`),stubs:(0,E.Y)(d.stubs??null,y,`${c}: stubs`).stubs,decisions:i(d.decisions).map(N=>v(N,`${c}: decisions`)),expect:g(d.expect,`${c}: expect`)}})}function l(e,O){const[y,...I]=O.slice(O.findIndex(
u=>T.includes(String(u))));return y==="inputs"?(0,k.AF)(e,I):y==="stubs"?(0,E.Q)(I):y!=="expect"?y!=="event"&&(y!=="last_run"||I.length<2):I.includes("contains")||I.includes("output_contains")||I.length<=(I[0]==="steps"?3:2)}function g(e,O){const{status:y,path:I,steps:b,outputs:u,waiting:s,files:o}=t(e,O,P),c=([d,L])=>[d,typeof L=="string"?{status:L.toLowerCase()}:t(L,`${O}: ${d}`,C)];return{status:y===void 0?void 0:(0,m.e1)(y).toLowerCase(),path:i(I).map(m.e1),steps:Object.fromEntries(Object.entries(
t(b,`${O}: steps`)).map(c)),outputs:t(u,`${O}: outputs`),waiting:s===void 0?void 0:i(s).map(m.e1),files:t(o,`${O}: files`)}}function v(e,O){const y=t(typeof e=="string"?{[e]:null}:e,O,[...A,"step"]),[I,b]=A.filter(u=>Object.hasOwn(y,u));if(!I||b)throw new $.yo(`${O}: each needs exactly one of ${A.join(", ")}`);return{choice:I,text:(0,m.e1)(y[I]??null)||void 0,step:y.step?(0,m.e1)(y.step):void 0}}function t(e,O,y){if(e==null)return{};if(!(0,m.u4)(e))throw new $.yo(`${O} must be a mapping of names\
 to values`);const I=y&&Object.keys(e).find(b=>!y.includes(b)&&!b.startsWith("x-"));if(y&&I!==void 0)throw new $.yo(`${O}: "${I}" is not known here`,(0,S.a)(I,y));return e}function i(e){return Array.isArray(e)?e:e==null?[]:[e]}function w(e){return Object.fromEntries(Object.entries(e).map(([O,y])=>[O,(0,m.e1)(y)]))}}),22322:((H,W,n)=>{n.d(W,{Q:()=>C,Y:()=>A});var $=n(75571),E=n(82164),D=n(9417),k=n(60492),R=n(71387),S=n(10397),m=n(9339);const T=["output","fail","tokens"],P=[...T,"files"];function C([
,...M]){const[l,...g]=typeof M[0]=="number"?M.slice(1):M;return l===void 0||l==="files"||g.length===0&&(l==="output"||l==="fail")}function A(M,l,g){if(M!==null&&!(0,m.u4)(M))throw new $.yo(`${g} must map step ids to answers`,"For example: review: APPROVED");const v=[...(0,S.GG)(l.steps)],t=new Map([...v.map(({step:e})=>[e.id,e]).reverse(),...v.map(({path:e,step:O})=>[e,O])]),i=[],w=Object.entries(M??{}).map(([e,O])=>{const y=t.get(e);if(!y&&!(0,D.FJ)(e)&&!(e==="prepare"&&(l.prepare||(0,S.gv)(l).
length>0)))throw new $.yo(`${g}: ${l.name} has no step "${e}"`,(0,R.a)(e,[...t.keys()],"`baton plan` lists the steps."));y&&(0,E.Ui)(y)&&i.push(e);const b=(Array.isArray(O)&&O.length>0?O:[O]).map(o=>x(o,`${g}: the stub for ${e}`)),u=y?.action.type==="user_input"?y.action.options:[],s=b.find(({output:o,fail:c})=>u.length>0&&!c&&!u.includes(o));if(s)throw new $.yo(`${g}: "${s.output}" is not an option of ${e}`,(0,R.a)(s.output,u));return[e,b]});return{stubs:Object.fromEntries(w),ignored:i}}function x(M,l){
if(!(0,m.u4)(M)||!T.some(y=>Object.hasOwn(M,y)))return{output:(0,m.e1)(M)};const g=Object.keys(M).find(y=>!P.includes(y));if(g!==void 0)throw new $.yo(`${l} has the unknown key "${g}"`,(0,R.a)(g,P));const{output:v="",fail:t=null,tokens:i=null,files:w}=M,e=i===null?void 0:(0,k.$J)((0,m.e1)(i));if(i!==null&&!(e!==void 0&&e>=0))throw new $.yo(`${l} has tokens that are not a number`,"For example: tokens: 1200");const O=t===null?!1:(0,k.yG)((0,m.e1)(t))??(0,m.e1)(t);if(w!==void 0&&!(0,m.u4)(w))throw new $.
yo(`${l} has files that are not a mapping`,"For example: files: {notes.txt: some text}");return{output:(0,m.e1)(v),fail:O===!0?"its stub says to fail":O||void 0,tokens:e,files:w&&Object.fromEntries(Object.entries(w).map(([y,I])=>[y,(0,m.e1)(I)]))}}}),66875:((H,W,n)=>{n.d(W,{V:()=>R});var $=n(73662),E=n(81087),D=n(90352);const k="github.pages publishes the dashboard, with every run's inputs, outputs and logs. The site is public, even for a private repository, unless your plan restricts it.";function R(S,{
check:m=!1}={}){const{root:T,settings:P}=S,C=m||P.github.action?new Map:(0,$.SH)(T);(0,E.vB)(T,C);const{workflows:A,files:x}=(0,E.Fr)(S),M=(0,E.xm)(S,m?x:x.filter(({state:t})=>t==="foreign")),l=M.some(({path:t})=>t.startsWith(D.tx)),g=m?[]:(0,E.z7)(x.filter(({path:t})=>!(l&&t===D.ni)));(0,E.vB)(T,new Map(g));const v=[...g,...C];return{workflows:A,written:v.filter(([,t])=>t!==null).map(([t])=>t),removed:v.filter(([,t])=>t===null).map(([t])=>t),diagnostics:(0,E.o)(A),faults:M,warnings:P.github.pages&&
!m?[k]:[]}}}),5396:((H,W,n)=>{n.d(W,{c:()=>k});var $=n(92472),E=n(67040),D=n(64062);function k(R,S,m=()=>!1){const T=new E.kL(R,S),P=T.attempt(()=>(0,D.h)(T));T.throwIfFailed();const C=(A,x)=>A.kind==="scalar"?(0,$.aB)(A,m(x)):A.kind==="list"?A.items.map((M,l)=>C(M,[...x,l])):Object.fromEntries(A.entries.map(({key:M,value:l})=>[M.text,C(l,[...x,M.text])]));return P?C(P,[]):null}})};
