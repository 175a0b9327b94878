import browser from 'webextension-polyfill';

void browser.devtools.panels.create('Rich Output', '/icon-32.png', '/panel.html');
