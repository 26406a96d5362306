// Each entry lists the ways to say one thing, parted by slashes. A hyphen joins the words of a phrase.

/** What any change to any project is called: a sign of work that says nothing about where. */
export const CHORES = `修复/修正/fix bug/缺陷 报错/出错/错误/error 优化/改进/完善/improve/optimize 重构/refactor 新增/添加/增加/add
  删除/移除/去除/remove/delete 更新/update 升级/upgrade/bump 修改/调整/更改/tweak/adjust 实现/implement 支持/support 功能/feature
  代码/源码/code 文档/docs/doc/documentation/readme 测试/单测/test 项目/仓库/project/repo 提交/commit 分支/branch 合并/merge
  版本/version 发布/上线/release 部署/deploy 编译/构建/打包/build/compile 依赖/dependency/deps 配置/config/configuration
  文件/file 目录/文件夹/folder/directory 模块/module 函数/function 逻辑/logic 注释 重命名/rename 回滚/revert/rollback
  调试/debug 崩溃/闪退/crash 失败/fail/failure 异常/exception 兼容/compatible/compatibility 示例/example/demo 脚本/script
  默认/default 参数/param/parameter/argument 选项/option 生效/失效/broken 无效/invalid 缺少/缺失/missing 启用/enable 禁用/disable
  设置/setting 显示/展示/display 校验/验证/validate/validation 废弃/deprecate 清理/cleanup 替换/replace 自定义/custom
  初始化/init/initialize 处理/handle 返回/return 创建/新建/create 生成/generate 加载/load 用户/user 数据/data 类型/type
  src lib main index util app package json md ci lint typo pr`;

/** The language of software: a sign of work, and a hint of where. */
export const SOFTWARE = `接口/api/endpoint 前端/frontend 后端/backend 后台/管理端/admin 服务端/服务器/server 客户端/client
  数据库/database/db/sql 字段/field 索引/indexing 查询/query 事务/transaction 迁移/migration/migrate 缓存/cache 队列/queue
  线程/thread 进程/process 并发/concurrency/concurrent 异步/async 同步/sync 死锁/deadlock 内存/memory 泄漏/泄露/leak
  性能/performance 超时/timeout 重试/retry 日志/log/logger 请求/request 响应/response 请求头/header 重定向/redirect 代理/proxy
  连接/connection 连接池/pool 证书/certificate/cert/ssl/tls 域名/domain/dns 端口/port 协议/protocol 网关/gateway 路由/route/router
  中间件/middleware 拦截器/interceptor 控制器/controller 回调/callback 钩子/hook 事件/event 监听/listener 插件/plugin
  扩展/extension 组件/component 模板/template 页面/page 首页/homepage 按钮/button 表单/form 表格/table 弹窗/对话框/dialog/modal
  输入框/input 下拉/dropdown 复选框/checkbox 侧边栏/sidebar 导航/navigation/navbar 工具栏/toolbar 标签页/tab 图标/icon
  样式/style/css 布局/layout 主题/theme 暗色/深色/dark-mode 字体/font 渲染/render 滚动/scroll 拖拽/拖动/drag 缩放/zoom/scale
  点击/click 鼠标/mouse 快捷键/shortcut/hotkey 光标/cursor 剪贴板/clipboard 粘贴/paste 撤销/undo 重做/redo 预览/preview
  编辑器/editor 画布/canvas 节点/node 分页/pagination/paging 排序/sort 筛选/过滤/filter 列表/list 导出/export 导入/import
  上传/upload 下载/download 登录/登陆/login/signin 注销/logout 注册/register/signup 认证/鉴权/auth/authentication
  授权/authorization/oauth 权限/permission 令牌/token 会话/session 验证码/captcha 加密/encrypt 解密/decrypt 哈希/hash
  签名/signature 密钥/secret 漏洞/vulnerability 注入/injection 跨域/cors 编码/encode/encoding 解码/decode 乱码/字符集/charset
  解析/parse/parser 序列化/serialize/stringify 格式化/format 转义/escape 压缩/compress/gzip/zip 解压/decompress/unzip
  正则/regex/regexp 字符串/string 数组/array 属性/attribute/property 变量/variable 枚举/enum 指针/pointer 递归/recursion
  嵌套/nested 字节/byte 二进制/binary 缓冲/buffer 流式/stream 路径/path 链接/link/url 命令行/cli 命令/command 终端/terminal
  容器/container/docker 镜像/mirror 集群/cluster 环境变量/env 浏览器/browser 小程序/miniprogram/weapp 安卓/android 移动端/mobile
  国际化/多语言/i18n/locale 定时任务/cron/scheduler 调度/dispatch 限流/rate-limit/throttle 监控/monitor 告警/报警/alert
  心跳/heartbeat 指标/metric 仪表盘/看板/dashboard 图表/chart 备份/backup 快照/snapshot 存储/storage 爬虫/抓取/crawler/spider/scrape
  算法/algorithm 模型/model 数据集/dataset 推理/inference 向量/vector/embedding 提示词/prompt 分词/tokenizer 权重/weights
  语法/syntax 高亮/highlight 补全/completion/autocomplete 别名/alias 命名空间/namespace 通配符/wildcard/glob 时间戳/timestamp
  时区/timezone 状态码/status-code 批量/batch/bulk 占位符/placeholder 固件/firmware 驱动/driver 串口/serial 内核/kernel
  套接字/socket/websocket 运行时/runtime 框架/framework 引擎/engine 实例/instance 视图/view 文本/text 元素/element 换行/newline
  http https html xml yaml csv sdk ui null undefined boolean schema webhook cookie ip tcp ssh git npm`;

/** What software is commonly about. People use these words in daily life too, so they are no sign of work. */
export const SUBJECTS = `订单/order 退款/refund 退货/售后/aftersale 支付/付款/pay/payment 购物车/cart 商品/产品/product/goods
  库存/stock/inventory 优惠券/coupon 折扣/discount 促销/promotion 价格/price 结算/结账/checkout 发票/invoice 账单/bill/billing
  物流/快递/发货/shipping/delivery 运费/freight 商城/商店/shop/store 会员/member 积分/points 品牌/brand 分类/类目/category
  收藏/favorite 地址/address 客户/customer 供应商/supplier 账户/账号/account 余额/balance 钱包/wallet 转账/transfer 汇率/货币/currency
  交易/trade 股票/shares 行情/quote 策略/strategy 回测/backtest 预算/budget 报表/报告/report 统计/statistics/stats 审批/审核/approval
  工作流/流程/workflow 员工/employee 部门/department 角色/role 租户/tenant 考勤/attendance 工资/salary/payroll 合同/contract
  工单/ticket 预约/预订/booking/reservation 日历/calendar 日程/schedule 任务/task 待办/todo 提醒/reminder 通知/notification/notify
  推送/push 消息/message 邮件/邮箱/email/mail/smtp 短信/sms 聊天/chat 群组/分组/group 频道/channel 机器人/bot/robot 订阅/subscribe
  联系人/contact 头像/avatar 密码/password 博客/blog 文章/article/post 评论/comment 点赞/upvote 标签/tag/label 草稿/draft
  笔记/note 标题/title/heading 段落/paragraph 公式/formula/math 附件/attachment 书签/bookmark 搜索/search 推荐/recommend 翻译/translate
  图片/图像/image/picture 照片/photo 相册/album/gallery 缩略图/thumbnail 截图/screenshot 水印/watermark 二维码/qrcode/qr
  条形码/barcode 视频/video 音频/audio 语音/voice/speech 字幕/subtitle 播放/player/playback 歌单/playlist 歌词/lyrics 音量/volume
  直播/livestream 录制/录音/recording 摄像头/相机/camera 动画/animation 颜色/color 背景/background 边框/border 形状/shape
  宽度/width 高度/height 尺寸/size 位置/position 对齐/align 旋转/rotate 裁剪/crop 图层/layer 窗口/window 菜单/menu 全屏/fullscreen
  键盘/keyboard 复制/copy 编辑/edit 保存/save 折叠/收起/collapse 展开/expand 隐藏/hide 选中/select 刷新/refresh 打印/print
  游戏/game 关卡/level 敌人/enemy 碰撞/collision 地图/map 场景/scene 纹理/贴图/texture 排行榜/leaderboard 道具/item 技能/skill
  设备/device 传感器/sensor 蓝牙/bluetooth 电池/battery 温度/temperature 网络/network 磁盘/disk 定位/location 天气/weather
  课程/course 考试/exam 题目/quiz 学生/student 教程/tutorial 单词/word 词典/dictionary 菜谱/食谱/recipe 患者/patient
  训练/train 预测/predict 识别/recognize 检测/detect 评估/evaluate 状态/status/state 历史/history 进度/progress 日期/date
  过期/expire 取消/cancel 重复/duplicate 转换/convert 对比/差异/diff 补丁/patch 安装/install 启动/start/launch 安全/security
  维护/maintenance 延迟/delay/latency 间隔/interval 限制/limit 长度/length 深度/depth 空格/空白/whitespace 微信/wechat/wx
  支付宝/alipay 钉钉/dingtalk/dingding 飞书/feishu/lark`;
