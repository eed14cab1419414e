<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.podhatch.Podhatch</id>
  <name>Podhatch</name>
  <summary>Shells, files and logs of Kubernetes pods</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Podhatch authors</developer_name>
  <description>
    <p>
      Podhatch is a desktop console for Kubernetes. Double-click a pod for a shell, drag files in and out of it, and
      switch between contexts and proxy profiles.
    </p>
    <ul>
      <li>Works behind a proxy that wants a password or a Kerberos ticket</li>
      <li>Verifies every copy, and resumes it when the link drops</li>
      <li>Shows any kind of resource, merged logs, YAML and port-forwards</li>
      <li>Names the hop that failed when it cannot connect</li>
    </ul>
  </description>
  <launchable type="desktop-id">podhatch.desktop</launchable>
  <provides>
    <binary>podhatch</binary>
    <binary>podhatch-cli</binary>
  </provides>
  <recommends>
    <control>keyboard</control>
    <control>pointing</control>
  </recommends>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
