/** English forms that no stemmer can bring back to their base, each as `base:form,form`. */
const FORMS = `become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
  child:children,kid,kids choose:chose,chosen come:came draw:drew,drawn drink:drank,drunk drive:drove,driven eat:ate,eaten
  fall:fell,fallen father:dad feed:fed feel:felt fight:fought find:found fly:flew,flown foot:feet forget:forgot,forgotten
  freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hang:hung hear:heard hide:hid,hidden
  hold:held keep:kept know:knew,known lead:led lend:lent lose:lost make:made man:men mean:meant meet:met mother:mom,mum
  pay:paid person:people ride:rode,ridden run:ran say:said see:saw,seen sell:sold send:sent shoot:shot show:shown
  sing:sang,sung sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen swim:swam,swum
  take:took,taken teach:taught tell:told think:thought throw:threw,thrown tooth:teeth understand:understood
  wake:woke,woken wear:wore,worn win:won woman:women write:wrote,written`;

export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  FORMS.split(/\s+/).flatMap((entry) => {
    const [base = '', ...forms] = entry.split(/[:,]/);
    return forms.map((form) => [form, base] as const);
  }),
);
