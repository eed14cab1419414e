#include "tests/support/helmuser.h"

#include "core/base/gzip.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

HelmUser::HelmUser()
{
    m_sandbox.write(u"chart/Chart.yaml"_s, "{apiVersion: v2, name: tiny, version: 1.2.3, appVersion: '4.5'}\n");
    m_sandbox.write(u"chart/values.yaml"_s,
                    "{greeting: hello, motto: none, broken: false, extra: false, sizes: [1, 2], "
                    "auth: {user: admin, password: default-password}, spare: {a: 1, b: 2}}\n");
    m_sandbox.write(u"chart/templates/NOTES.txt"_s, "Log in with {{ .Values.auth.password | upper }}.\n");
    m_sandbox.write(u"chart/templates/objects.yaml"_s, R"(apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-page
data:
  greeting: {{ .Values.greeting }} # What the page says.
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-login
  {{- if .Values.broken }}
  labels:
    motto: "{{ .Values.motto }}!"
  {{- end }}
data:
  password: {{ .Values.auth.password | b64enc }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: 0
  selector:
    matchLabels: {app: {{ .Release.Name }} }
  template:
    metadata:
      labels: {app: {{ .Release.Name }} }
    spec:
      containers:
        - name: main
          image: busybox
          env:
            - name: DATABASE
              value: "db://admin:{{ .Values.auth.password }}@db/shop"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-setup
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: hook-succeeded
{{- if .Values.extra }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-extra
{{- end }}
)");
}

Outcome HelmUser::run(const QString &arguments, const QString &driver) const
{
    QStringList words = arguments.split(u' ').replaceInStrings(u"CHART"_s, m_sandbox.path(u"chart"_s));
    return m_sandbox.run(u"env"_s, QStringList{"HELM_DRIVER="_L1 + driver, u"helm"_s, u"-n"_s, space.name} + words);
}

QByteArray HelmUser::must(const QString &arguments, const QString &driver) const
{
    const Outcome outcome = run(arguments, driver);
    if (outcome.status != 0)
        qFatal("helm %s: %s", qPrintable(arguments), qPrintable(outcome.err.left(1000)));
    return outcome.out;
}

void HelmUser::forge(const QString &release, const QByteArray &field) const
{
    space.create(
        {u"{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, metadata: {name: sh.helm.release.v1.%1.v1, "
         u"labels: {owner: helm, name: %1, status: deployed, version: '1'}}, data: {release: '%2'}}"_s.arg(
             release, QLatin1String(field.toBase64()))});
}

QByteArray packedRelease(const QByteArray &json)
{
    return gzipped(json, 6).toBase64();
}

QByteArray compressionBomb()
{
    return packedRelease(QByteArray(qsizetype(64) << 20, ' '));
}

QByteArray deeplyNestedRelease()
{
    return packedRelease(R"({"name":"deep","info":{},"config":)" + QByteArray(200'000, '[') + QByteArray(200'000, ']')
                         + '}');
}

} // namespace Podhatch::Lab
