// The ten intents and their cues. Cues are separated by commas or line ends, and match in any inflection.

export interface Intent {
  name: string;
  workflow: string;
  /** Each names the job by itself. */
  strong: string;
  /** Each is enough in a request, but also turns up in conversation. */
  fair: string;
  /** These count only in company. */
  weak: string;
}

export const INTENTS: Intent[] = [
  {
    name: "news_report",
    workflow: "ai-news-daily",
    strong: `news, headline, briefing, bulletin, roundup, current events, top stories
      新闻, 速报, 日报, 早报, 晚报, 快讯, 资讯, 简报, 头条, 要闻, 热搜, 时事`,
    fair: `digest, trending, rss, catch me up, up to speed, recent developments, latest developments, rundown
      recap, what did i miss, new in, happening in, happened in, going on in, latest in, latest on, round up
      动态, 动向, 热点, 新进展, 大事, 新鲜事, 新消息, 最新消息, 周刊, 报道`,
    weak: `latest, recent, lately, today, this week, daily, weekend, announce, announcement, story, ai, tech, industry
      notable, summarise, summarize, feed, happen, lab, llm
      最新, 最近, 今天, 今日, 本周, 这周, 昨天, 圈, 业界, 领域, 科技, 人工智能, 盘点, 发生, 关注, 新模型, 发布了什么, 模型`,
  },
  {
    name: "research",
    workflow: "auto-research",
    strong: `research, literature, state of the art, due diligence, deep dive, pros and cons, trade off, tradeoff
      competitive analysis, market analysis, feasibility, literature review
      调研, 研究, 综述, 文献, 竞品, 选型, 可行性, 优缺点, 优劣, 利弊`,
    fair: `investigate, look into, dig into, dig up, find out, read up, compare, comparison, versus, vs, alternative
      competitor, paper, citation, landscape, evaluate, feasible, study, explore, background on, weigh, evidence
      which is better, learn about, fact check
      调查, 考察, 对比, 比较一下, 论文, 了解一下, 深入了解, 现状, 前景, 赛道, 查阅, 评估, 技术路线, 同类, 搜集, 探索, 摸底`,
    weak: `analyse, analyze, analysis, market, source, option, best, understand, survey, vendor, finding, gather, pick
      approach, difference, regulation, company, which, search
      分析, 市场, 行业, 业内, 资料, 方案, 了解, 原理, 政策, 区别, 适合, 哪个, 哪些, 比较, 深入, 收集, 查, 趋势, 发展, 产品`,
  },
  {
    name: "content_creation",
    workflow: "auto-content",
    strong: `blog post, copywriting, press release, essay, ghostwrite, tagline, slogan, product description
      写文章, 写一篇, 写篇, 文案, 软文, 推文, 撰写, 润色, 扩写, 改写, 新闻稿, 演讲稿, 发言稿, 写作`,
    fair: `article, blog, tweet, caption, tutorial, case study, newsletter, speech, rewrite, proofread, linkedin, poem
      short story, white paper, a piece on, write up, some copy, ad copy, marketing copy, video script, instagram
      文章, 公众号, 博客, 博文, 稿, 一篇, 小红书, 知乎, 微博, 专栏, 创作, 选题, 科普, 教程, 产品介绍, 帖子`,
    weak: `write, draft, compose, post, outline, polish, pen, paragraph, word, reader, content, publish, script, copy
      announcement, story, title
      写, 起草, 标题, 主题, 大纲, 段, 字, 脚本, 笔记, 故事, 宣传, 内容, 编`,
  },
  {
    name: "data_analysis",
    workflow: "auto-data",
    strong: `csv, tsv, xlsx, xls, excel, spreadsheet, dataset, pivot, statistics, correlation, outlier, histogram, median
      data analysis, analytics, parquet
      报表, 数据分析, 统计, 透视表, 同比, 环比, 中位数, 异常值, 柱状图, 折线图, 饼图, 散点图, 图表, 可视化`,
    fair: `data, chart, graph, plot, visualize, visualise, average, aggregate, forecast, revenue, sales, metric, kpi
      figures, the numbers, conversion, retention, churn, breakdown, sheet, cohort, click through, crunch, sql
      数据, 表格, 张表, 营收, 销量, 销售额, 转化率, 留存, 占比, 平均, 日活, 明细, 问卷, 指标, 分布, 清洗, 增长率`,
    weak: `analyse, analyze, analysis, table, row, column, trend, report, rate, total, count, how many, calculate, quarter
      month, monthly, survey, response, group, regression, result, percentage, break down, order, export
      分析, 汇总, 计算, 算, 趋势, 排名, 销售, 订单, 季度, 多少, 率, 用户, 渠道, 财务, 结果`,
  },
  {
    name: "deployment",
    workflow: "auto-deploy",
    strong: `deploy, deployment, redeploy, roll out, rollout, roll back, rollback, go live, to production, to prod
      to staging, on staging, cut a release, cutover, blue green
      部署, 发版, 发个版, 灰度, 回滚, 投产, 上生产`,
    fair: `release, ship, staging, canary, helm, hotfix, promote, launch, publish the site, new version
      上线, 发布, 生产环境, 正式环境, 测试环境, 预发, 发上去, 新版本, 构建产物`,
    weak: `production, prod, push, live, online, version, build, server, cluster, upgrade, publish, site, app, service
      put, kubernetes, docker, revert, environment
      线上, 生产, 环境, 版本, 推到, 发到, 上到, 升级, 更新, 服务, 服务器, 集群, 镜像, 全量`,
  },
  {
    name: "monitoring",
    workflow: "auto-monitor",
    strong: `health check, healthcheck, uptime, downtime, outage, reachable, unreachable, keep an eye on, goes down
      stops responding, alert me, disk space, status page
      监控, 巡检, 监测, 告警, 宕机, 健康检查, 探活, 拨测, 可用性, 磁盘空间`,
    fair: `monitor, ping, probe, latency, alert, notify me, endpoint, cpu, certificate, ssl, error rate, still alive, 500
      502, 503, status of, server doing, anything broken, healthy, site up, site down, website up, website down
      盯, 挂了, 负载, 探测, 报警, 通知我, 错误率, 连得上, 通不通, 打不开, 能不能访问, 证书, 内存, 延迟, 存活, 运行状态`,
    weak: `check, status, health, watch, track, server, service, site, website, api, cluster, machine, worker, memory, disk
      down, respond, running, prod, production, inspect, inspection, verify, make sure, http, https, normally
      检查, 状态, 服务器, 服务, 网站, 站点, 接口, 机器, 集群, 域名, 系统, 线上, 正常, 健康, 响应, 变慢, 留意, 每隔, 磁盘, 访问, 查`,
  },
  {
    name: "backup",
    workflow: "auto-backup",
    strong: `backup, back up, back it up, back them up, snapshot, rsync, disaster recovery, offsite, off site, cold storage
      备份, 迁移到, 同步到, 快照, 容灾, 灾备, 归档, 存档, 转存, 副本`,
    fair: `sync, synchronize, synchronise, archive, migrate, mirror, replicate, restore, a copy, dump, tar, nas, usb
      external drive, disk failure, safekeeping
      同步, 迁移, 拷贝, 拷, 复制, 网盘, 云盘, 硬盘, u盘, 对象存储, 存一份, 留底, 备用机`,
    weak: `copy, save, keep, store, storage, folder, directory, file, database, drive, disk, bucket, safe, lose, protect
      in case, clone, move, back, second, zip
      文件, 文件夹, 目录, 数据库, 保存, 恢复, 打包, 导出, 丢, 万一, 一份, 存, 重要`,
  },
  {
    name: "image_gen",
    workflow: "auto-image",
    strong: `poster, banner, logo, thumbnail, illustration, infographic, wallpaper, artwork, avatar, flyer, a cover
      cover image, cover art, an image, a picture of
      海报, 封面, 配图, 插画, 插图, 头像, 壁纸, 信息图, 图标, 表情包, 横幅, 头图, 生图, 张图, 画一, 画个, 画张, 宣传图`,
    fair: `image, picture, draw, paint, sketch, icon, graphic, meme, illustrate, watercolour, watercolor, pixel art, png
      svg, portrait, cartoon, mockup
      图片, 绘制, 一幅, 漫画, 水墨, 效果图, 主视觉, 作图`,
    weak: `design, generate, create, render, cover, photo, style, background, card, art, visual, colour, color
      图, 画, 设计, 生成, 风格, 一张, 照片, 背景`,
  },
  {
    name: "email",
    workflow: "auto-email",
    strong: `email, e mail, inbox, mailbox, gmail, bcc, cc, imap, smtp
      邮件, 邮箱, 收件箱, 抄送, 密送, 回信, 回个信, 封信, 来信, 信件, 电邮`,
    fair: `mail, reply, unread, outlook, attachment, spam, letter, write to, write back, wrote in, follow up, respond to
      drop a note, unsubscribe
      一封, 这封, 回复, 答复, 转发, 群发, 未读, 附件, 写信`,
    weak: `send, forward, answer, message, customer, client, thread, subject, triage, draft, wrote, recipient
      发给, 发送, 客户, 对方, 信, 通知, 起草`,
  },
  {
    name: "code_review",
    workflow: "auto-code-review",
    strong: `code review, pull request, merge request, pr, mr, diff, code smell, to merge, nitpick, code quality
      代码审查, 代码评审, 合并请求, 走查, cr, 能合`,
    fair: `review, code, commit, patch, refactor, critique, implementation, look over, pair of eyes, my branch, staged
      changeset
      代码, 审查, 评审, 审一下, 改动, 重构, 写法, 把关, 把把关, 毛病, 函数, 提交`,
    weak: `change, branch, merge, bug, function, module, script, mistake, problem, wrong, feedback, audit, check, look
      regression, spot, flag, comment, class
      分支, 合并, 补丁, 问题, 检查, 审核, 看看, 看下, 模块, 实现, 规范, 改进, 写得, 修改`,
  },
];

/** Everyday phrases that hold a cue and mean something else. The longest phrase wins, so these hide it. */
export const IDIOMS = `good news, bad news, great news, sad news, no news, check in, check out, be back up, my back
  研究生, 研究所, 好友上线, 心理状态, 精神状态, 打算, 算了, 相信, 微信, 信心, 名字, 朋友圈`;
