"use strict";exports.id=6001,exports.ids=[6001],exports.modules={44111:(function(U,K,n){n.d(K,{Bj:()=>g,Qh:()=>M,TV:()=>o,W_:()=>L,b8:()=>u,zu:()=>c});var p=n(73024),T=n(48161),A=n(76760),I=n(75571),v=n(36830),R=n(51330),y=n(17035);const P=["fetch","-q","--no-tags","--no-write-fetch-head","--no-recurse-submodules","--refmap="];async function L(t,i,r){return(await(0,y.G)(t,["ls-remote","--end-of-options",i,r])).split(`
`).find(e=>e.endsWith(`	${r}`))?.split("	")[0]}async function g(t,i,r,{whole:s=!1}={}){const e=s&&await(0,R.fE)(t)?["--unshallow"]:[];await(0,y.G)(t,[...P,...e,"--end-of-options",i,...r])}async function M(t,i,r){const s=await(0,y.G)(t,["ls-remote","--symref","--end-of-options",i,"HEAD"]),e=/^ref: refs\/heads\/(.+)\tHEAD$/m.exec(s)?.[1],a=/^([0-9a-f]+)\tHEAD$/m.exec(s)?.[1];if(!e||!a)throw new I.yo(`${i} has no default branch`,"Push a first commit to it.");return await g(t,i,[a],r),{branch:e,commit:a}}
async function u(t,i,r){await(0,y.G)(t,[...P,"--depth=1","--end-of-options",i,`+HEAD:${r}`])}async function c(t,i,r,s){const e=(0,p.mkdtempSync)((0,A.join)((0,T.tmpdir)(),"baton-"));try{const a={GIT_INDEX_FILE:(0,A.join)(e,"index")},D=[];for(const[W,b]of r)if(b===null)D.push(`0 ${"0".repeat(i.length)}	${W}\0`);else{const N=await t.text(["hash-object","-w","--stdin"],{input:b});D.push(`${b.startsWith("#!")?"100755":"100644"} ${N}	${W}\0`)}await t.text(["read-tree",i],{env:a}),await t.text(["updat\
e-index","-z","--index-info"],{env:a,input:D});const x=await t.text(["write-tree"],{env:a}),j=(await t.run(["var","GIT_AUTHOR_IDENT"])).code===0;return await t.text(["commit-tree",x,"-p",i],{input:`${s}
`,env:j?{}:v.xW})}finally{(0,p.rmSync)(e,{recursive:!0})}}async function o(t,i,r,s,e=""){const a=`refs/heads/${r}`;await(0,y.G)(t,["push","-q",`--force-with-lease=${a}:${e}`,"--end-of-options",i,`${s}:${a}`])}}),6001:(function(U,K,n){n.d(K,{B:()=>Z,P:()=>J});var p=n(73662),T=n(86516),A=n(81087),I=n(90352),v=n(75571),R=n(62131),y=n(24673),P=n(44117),L=n(98408),g=n(68682),M=n(17478),u=n(35100),c=n(87125),o=n(59506),t=n(94304),i=n(10800),r=n(65091);function s(f,d){const h=[],m=w=>{try{return w()}catch(O){
if(!(O instanceof v.yo))throw O;h.push(O.message);return}},E=new Map(d.workflows.map(w=>[w.name,w])),_=d.builtins?a(f,m):[],l=(0,t.B6)(f).flatMap(w=>m(()=>e(f,w,E.get(w.name),m))??[]),$=l.filter(({name:w})=>_.some(O=>O.name===w));h.push(...$.map(({name:w})=>`${t.GN}/${w} has the name of a built-in workflow`));const C=[..._,...l.filter(w=>!$.includes(w))].map(({versions:w,...O})=>{const{issue:S,rating:F,ratings:H,installs:k}=E.get(O.name)??O;return{...O,issue:S,rating:F,ratings:H,installs:k,versions:w}}).
sort((w,O)=>w.name<O.name?-1:1);return{index:{builtins:d.builtins,workflows:C},problems:h}}function e(f,d,h,m){const{name:E}=d,_=(0,c.un)((0,t.K2)(d)),l=B=>{const G=`${t.GN}/${E}/${(0,t.Z8)(E,B)}`,Y=(0,o.F1)(`${E}@${B}`,G,d.versions.get(B)??[]);return(0,u.Hz)({name:E,version:B,files:Y}),{version:B,sha256:(0,o.qQ)(Y)}},$=B=>h?.versions.find(G=>G.version===B),C=[...d.versions.keys()].flatMap(B=>$(B)??m(()=>l(B))??[]).sort((B,G)=>(0,R.Zy)(G.version,B.version)),w=C.find(({version:B})=>!(0,R.V1)(B))??
C[0];if(!w)return;const{version:O}=w,{description:S,tags:F,commands:H,powers:k}=h?.version===O?h:D((0,u.Hz)((0,r.iJ)({shelf:f,label:"this registry"},E,w)).workflow);return{name:E,version:O,description:S,tags:F,commands:H,powers:k,..._,...i.V3,versions:C}}function a(f,d){const h=f([P.o8]).filter(({path:l})=>/\.ya?ml$/.test(l)&&!l.startsWith(`${t.GN}/`)),m=h.map(({path:l,read:$})=>[l.slice(P.o8.length+1),(0,o.g7)(l,l,$())]),E=(0,u.TC)(new Map(m)),_=l=>{const $=(0,M.AK)((0,y.G)(l,E),l),{name:C}=$.workflow,
w=(0,t.Z8)(C,$.workflow.version),O=(0,u.C0)($,{read:E},()=>new Map),S=[{version:w,sha256:(0,o.qQ)(O),files:(0,o.kB)(O)}];return{name:C,version:w,...D($.workflow),builtin:!0,...i.V3,versions:S}};return h.filter(({path:l})=>(0,g.$u)(l)).flatMap(({path:l})=>d(()=>_(l))??[])}function D(f){const{description:d,tags:h,triggers:m}=f,E=m.flatMap(_=>_.type==="command"?_.commands:[]);return{description:d,tags:h,commands:E,powers:x(f)}}function x(f){const{triggers:d,commands:h,models:m,grants:E,gates:_}=(0,L.
eJ)(f),l=[h.length>0&&"commands",...m.map(({type:$})=>$==="agent"?"agents":"model"),...E.map(({kind:$,name:C})=>`${$}:${C.replace(": ","=")}`),...f.triggers.map(({type:$})=>($==="cron"||$==="event")&&`trigger:${$}`),d.some(({allow:$})=>$==="anyone")&&"trigger:anyone",_.length>0&&"approval"];return[...new Set(l.filter($=>$!==!1))]}var j=n(36830),W=n(44111);const b="Check a publication",N="baton/index";async function q(f,d,h,m,E){const _=()=>pushBranch(f,"origin",h,m,E).then(()=>{},V);if(await _()){
await pushBranch(f,"origin",N,m,await remoteTip(f,"origin",`refs/heads/${N}`));try{await setStatus(d,m,{context:b,state:"success",description:"The index job made this"});const l=await _();if(!l)return;throw new UserError(`the rules of ${h} keep the index out: ${l}`,`Require no more than the check "${b}", or set the action's \`token\` to that of an App which may bypass them.`)}finally{await pushBranch(f,"origin",N,"",m)}}}function V(f){if(f instanceof GitError&&/\bGH0(06|13)\b/.test(f.message))return f.
message;throw f}var z=n(67818);const Q=`${I.hk}/registry.yml`;function Z({root:f,settings:d,read:h}){const{action:m,runsOn:E}=d.github,_=new Map(m?[]:(0,p.SH)(f));return(0,z.p)(f)([c.K$]).length===0&&_.set(c.K$,(0,c.Qe)({workflows:[]})),h(Q)===void 0&&_.set(Q,X(m??`./${I.tx}`,E)),_}function J(f,{check:d=!1}={}){const h=(0,z.p)(f),m=(0,c.yK)(h,f),{index:E,problems:_}=s(h,m),l=(0,c.Qe)(E)!==(0,c.Qe)(m);return l&&!d&&(0,A.vB)(f,new Map([[c.K$,(0,c.Qe)(E)]])),{index:E,problems:_,changed:l}}function X(f,d){
const h=`${T.LS.checkout.uses} # ${T.LS.checkout.release}`,m=typeof d=="string"&&/^[\w.-]+$/.test(d)?d:JSON.stringify(d);return`# Keeps this repository's workflow registry. Written by \`baton community init\`.
name: Registry
on:
  pull_request:
  push:
    branches: ["**"]
    paths: ["workflows/**"]
  schedule:
    - cron: "43 4 * * *"
  workflow_dispatch:
permissions: {}
jobs:
  check:
    name: ${b}
    if: \${{ github.event_name == 'pull_request' }}
    runs-on: ${m}
    permissions:
      contents: read
    steps:
      # The base, so that the pull request's files are only ever read as data.
      - uses: ${h}
        with:
          ref: \${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - uses: ${f}
        with:
          mode: registry
  index:
    name: Update the index
    if: \${{ github.event_name != 'pull_request' && (github.event_name != 'push' || github.ref_name == github.event.repository.default_branch) }}
    runs-on: ${m}
    concurrency: registry-index
    permissions:
      contents: write # the index
      issues: write # an issue for each entry
      statuses: write # the required check of the index's commit
    steps:
      - uses: ${h}
        with:
          persist-credentials: false
      - uses: ${f}
        with:
          mode: registry
`}}),87125:(function(U,K,n){n.d(K,{K$:()=>v,Qe:()=>M,qx:()=>y,un:()=>P,yK:()=>g});var p=n(75571),T=n(9592),A=n(59506),I=n(14583);const v="community-index.json",R=64*1024*1024;function y({owner:u,co_owners:c=[]}){return u===void 0?[]:[u,...c]}function P([u,...c]){return{owner:u,co_owners:c.length>0?c:void 0}}function L(u,c){const o=u([v]).find(({path:i})=>i===v);if(!o)return;if(!o.regular)throw(0,A.x5)(c,`${v} is a link, not a plain file`);if(o.size>R)throw(0,A.x5)(c,`${v} is larger than 64 MiB`);
const t=o.read().toString().replace(/^\uFEFF/,"");return(0,I.Tw)(`${v} of ${c}`,t,T.nw,"Restore it from the registry's git history.")}function g(u,c){const o=L(u,c);if(o)return o;throw new p.yo(`${c} has no ${v}`,"`baton community init` makes a repository a registry.")}function M({builtins:u,workflows:c}){const o=c.map(t=>`
${JSON.stringify(t)}`).join(",");return`{"format":${I.uB},${u?'"builtins":true,':""}"workflows":[${o}
]}
`}}),94304:(function(U,K,n){n.d(K,{B6:()=>u,GN:()=>P,K2:()=>c,SF:()=>o,Yw:()=>r,Z8:()=>i,hd:()=>t});var p=n(75571),T=n(62131),A=n(9592),I=n(87125),v=n(59506),R=n(10800),y=n(14583);const P="workflows/community",L="owner.json",g=4096;function M(s){const[,e,a]=/^workflows\/community\/([^/]+)\/(?:owner\.json$|([^/]+)\/)/.exec(s)??[];return e===void 0?void 0:{name:e,version:a}}function u(s,e){const a=new Map;for(const D of s([e===void 0?P:`${P}/${e}`])){const{name:x,version:j}=M(D.path)??{};if(x===void 0)
continue;const W=a.get(x)??{name:x,versions:new Map};a.set(x,W),j===void 0?W.ownerFile=D:W.versions.get(j)?.push(D)||W.versions.set(j,[D])}return[...a.values()]}function c({name:s,ownerFile:e}){const a=`${P}/${s}/${L}`;if(!e?.regular||e.size>g)throw(0,v.x5)(s,`${a} is missing, or is not a small plain file`);const D=(0,v.g7)(s,a,e.read());return(0,I.qx)((0,y.Tw)(a,D,A.cM,"`baton community publish` writes it."))}function o(s,e){return[`${P}/${s}/${L}`,(0,y.Ne)((0,I.un)(e))]}function t(s,e,a,D){const x=c(
s);if(!(0,R.FB)(e,x))throw new p.yo(`${s.name} belongs to ${x.join(", ")}, and only an owner may ${a}`,D)}function i(s,e){if(e!==void 0&&T.Q6.test(e))return e;const a=e===void 0?"has no version":`has the version "${e}", which cannot be put in order`;throw new p.yo(`${s} ${a}`,'Give it one such as `version: "1.0"` or `version: 2.1.0-beta.1`.')}function r(s,{name:e,version:a,login:D}){if(s.index.workflows.some(W=>W.builtin&&W.name===e))throw new p.yo(`${e} is the name of a built-in workflow`,"Give\
 yours another name.");const[x]=u(s.shelf,e);if(!x)return;if(t(x,D,"add versions","Give yours another name."),x.versions.has(a))throw new p.yo(`${e}@${a} is already published, and a published version never changes`,"Raise `version`.");const j=[...x.versions.keys()].sort(T.Zy).at(-1);if(j!==void 0&&(0,T.Zy)(a,j)<=0)throw new p.yo(`${e}@${a} is not higher than ${j}, which is published`,"Raise `version`.")}}),10800:(function(U,K,n){n.d(K,{FB:()=>y,Jt:()=>v,Ln:()=>T,Up:()=>R,V3:()=>I,yV:()=>p});const p=[
"-1","confused","eyes","+1","heart"],T="rocket",A="\u{1F44E} 1, \u{1F615} 2, \u{1F440} 3, \u{1F44D} 4, \u2764\uFE0F 5",I={rating:null,ratings:0,installs:0};function v(g){return p.indexOf(g)+1}function R(g,M){return g.toLowerCase()===M?.toLowerCase()}function y(g,M){return M.some(u=>R(g,u))}function P(g,M){const u=new Map,c=new Set,o=g.toSorted((r,s)=>Date.parse(r.created_at)-Date.parse(s.created_at)||(r.id??0)-(s.id??0));for(const{user:r,content:s}of o)!r||!L(r)||y(r.login,M)||(s===T?c.add(r.login):
v(s)>0&&u.set(r.login,v(s)));const t=[...u.values()].reduce((r,s)=>r+s,0);return{rating:u.size===0?null:Math.round(t*100/u.size)/100,ratings:u.size,installs:c.size}}function L({login:g,type:M}){return M!=="Bot"&&!g.endsWith("[bot]")&&!R(g,"ghost")}}),65091:(function(U,K,n){n.d(K,{Me:()=>L,YH:()=>M,iJ:()=>c,w4:()=>g,zB:()=>u});var p=n(75571),T=n(44117),A=n(71387),I=n(93209),v=n(87125),R=n(59506),y=n(94304),P=n(67818);async function L(o,{offline:t=!1}={}){const i=o.kind==="bundled"?"the bundled re\
gistry":`the registry ${o.name}`,{shelf:r,stale:s}=o.kind==="remote"?await(await Promise.all([n.e(9167),n.e(5034)]).then(n.bind(n,65034))).fetchShelf(o,i,t):{shelf:(0,P.p)(o.kind==="folder"?o.url:(0,I.Z)()),stale:void 0};return{address:o,label:i,shelf:r,stale:s,index:(0,v.yK)(r,i)}}function g({index:o},t){return o.workflows.find(i=>i.name===t)}function M(o,t){const i=g(o,t);if(i)return i;const r=o.index.workflows.map(e=>e.name),s=(0,A.a)(t,r,"`baton community search WORDS` finds one.");throw new p.
yo(`${o.label} has no workflow "${t}"`,s)}function u(o,t=o.version){const i=e=>o.versions.find(a=>a.version===e),r=i(t)??i(t.replace(/^v/,""))??(t==="latest"&&i(o.version));if(r)return r;const s=o.versions.slice(0,20).map(e=>e.version);throw new p.yo(`${o.name} has no version ${t}`,`Its versions are ${s.join(", ")}.`)}function c({shelf:o,label:t},i,r){const{version:s,files:e}=r,a=e?T.o8:`${y.GN}/${i}/${s}`;return{name:i,version:s,files:(0,R.CL)(`${i}@${s} in ${t}`,o,{...r,path:a})}}})};
